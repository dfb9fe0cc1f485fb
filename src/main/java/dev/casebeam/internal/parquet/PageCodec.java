package dev.casebeam.internal.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.problem.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/**
 * Compresses one table's pages, on one thread at a time. This takes most of the time of writing
 * Parquet, so zstd searches for repeats only as hard as pays for each leaf.
 */
final class PageCodec {
  /** A smaller page says little about the next. */
  private static final int MIN_TRIAL_BYTES = 1 << 17;

  private static final int PAGES_PER_TRIAL = 32;

  /** A light search is good enough if it makes a page no larger than this, in proportion. */
  private static final double MAX_LOSS = 1.02;

  private static final int WINDOW_LOG = 21;
  private static final int GZIP_BUFFER_BYTES = 1 << 13;

  private final boolean gzip;
  private final Map<Leaf, Trial> trials = new HashMap<>();
  private final Output compressed = new Output();
  private final Output rival = new Output();

  /**
   * Settings of zstd. On the benchmarks' columns each comes within a few percent of its default
   * level's size, or below it, in a third to four fifths of the time.
   */
  private enum Search {
    /** Finds next to no repeats, and only shortens the common bytes. Right for random values. */
    LIGHT(1, 7, 6),
    INTEGERS(1, 6, 14),
    /** Floats that were written with few digits share their last five bytes. */
    FLOATS(1, 5, 14),
    TEXT(3, 7, 15);

    private final int level;
    private final int minMatch;
    private final int hashLog;

    Search(int level, int minMatch, int hashLog) {
      this.level = level;
      this.minMatch = minMatch;
      this.hashLog = hashLog;
    }

    static Search of(Column.Type type) {
      return type == Column.Type.STRING ? TEXT : type == Column.Type.FLOAT ? FLOATS : INTEGERS;
    }

    Output compress(Output page, Output out) {
      try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
        zstd.setLevel(level).setMinMatch(minMatch).setWindowLog(WINDOW_LOG);
        zstd.setHashLog(hashLog).setChainLog(Math.max(hashLog - 1, LIGHT.hashLog));
        int room = Math.toIntExact(Zstd.compressBound(page.length()));
        out.setLength(0);
        out.setLength(
            zstd.compressByteArray(out.reserve(room), 0, room, page.reserve(0), 0, page.length()));
        return out;
      }
    }
  }

  /** Which search has won a leaf's last trial, and for how many more pages that holds. */
  private record Trial(Search winner, int pagesLeft) {}

  PageCodec(boolean gzip) {
    this.gzip = gzip;
  }

  CompressionCodec name() {
    return gzip ? CompressionCodec.GZIP : CompressionCodec.ZSTD;
  }

  /**
   * Returns the page compressed, in a buffer that is lent until the next call.
   *
   * @param plain whether it is a data page of plain values
   */
  Output compress(Leaf leaf, boolean plain, Output page) throws IOException {
    if (gzip) {
      return gzip(page);
    }
    Search full = Search.of(leaf.type());
    Trial last = plain ? trials.get(leaf) : null;
    if (last != null && last.pagesLeft > 0) {
      trials.put(leaf, new Trial(last.winner, last.pagesLeft - 1));
      return last.winner.compress(page, compressed);
    }
    full.compress(page, compressed);
    if (!plain || page.length() < MIN_TRIAL_BYTES) {
      return compressed;
    }
    boolean light = Search.LIGHT.compress(page, rival).length() <= MAX_LOSS * compressed.length();
    trials.put(leaf, new Trial(light ? Search.LIGHT : full, PAGES_PER_TRIAL));
    return light ? rival : compressed;
  }

  private Output gzip(Output page) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed, GZIP_BUFFER_BYTES)) {
      out.write(page.reserve(0), 0, page.length());
    }
    compressed.setLength(0);
    return compressed.append(packed.toByteArray(), 0, packed.size());
  }
}
