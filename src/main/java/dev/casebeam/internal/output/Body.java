package dev.casebeam.internal.output;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What an output's tail must know of a body, or of several that are laid end to end.
 *
 * @param bytes its length as written
 * @param plainBytes for gzip, its length before it was deflated; otherwise 0
 * @param crc for gzip, the CRC-32 of those plain bytes
 * @param rowGroups for Parquet, each row group's entry in the footer
 */
public record Body(long bytes, long plainBytes, int crc, List<String> rowGroups)
    implements Serializable {
  public static final Body EMPTY = new Body(0, 0, 0, List.of());

  public Body {
    rowGroups = List.copyOf(rowGroups);
  }

  /** This body followed by {@code next}. */
  public Body then(Body next) {
    List<String> groups = new ArrayList<>(rowGroups);
    groups.addAll(next.rowGroups);
    int both = GzipBody.combine(crc, next.crc, next.plainBytes);
    return new Body(bytes + next.bytes, plainBytes + next.plainBytes, both, groups);
  }
}
