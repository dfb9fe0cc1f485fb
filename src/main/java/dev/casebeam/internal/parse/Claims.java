package dev.casebeam.internal.parse;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.declared.LineMatcher;
import dev.casebeam.internal.declared.RecordReader;
import dev.casebeam.internal.text.LineCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which pattern of a declared format claims the line at a cursor. Its first byte rules most
 * of them out.
 */
final class Claims {
  /** No trailer and no level has claimed the line. */
  static final int NONE = -1;

  private final LineCursor in;
  private final int levels;

  /** In the order of their right to a line: the ends from the innermost on, then the starts. */
  private final @Nullable LineMatcher[] tests;

  private final LineMatcher[] ignored;

  /** By a line's first byte, or 256 for an empty line: the tests that may fit, as bits. */
  private final int[] byFirstByte = new int[257];

  Claims(RecordReader reader, LineCursor in) {
    this.in = in;
    ignored = reader.ignored;
    List<RecordReader.Level> shapes = reader.levels;
    levels = shapes.size();
    tests = new LineMatcher[2 * levels];
    for (int level = 0; level < levels; level++) {
      tests[levels - 1 - level] = shapes.get(level).end();
      tests[levels + level] = shapes.get(level).lines().get(0);
    }
    for (int i = 0; i < tests.length; i++) {
      LineMatcher test = tests[i];
      for (int first = 0; test != null && first < byFirstByte.length; first++) {
        byFirstByte[first] |= first == 256 || test.mayStartWith(first) ? 1 << i : 0;
      }
    }
  }

  /** The first claim on the line, while the blocks of so many levels are {@code open}. */
  int of(int open) {
    int first = in.length() == 0 ? 256 : in.array()[in.start()] & 0xFF;
    int candidates = byFirstByte[first] & -1 << (levels - open);
    for (; candidates != 0; candidates &= candidates - 1) {
      int claim = Integer.numberOfTrailingZeros(candidates);
      if (fits(tests[claim])) {
        return claim;
      }
    }
    return NONE;
  }

  boolean isTrailer(int claim) {
    return claim != NONE && claim < levels;
  }

  int levelOf(int claim) {
    return claim < levels ? levels - 1 - claim : claim - levels;
  }

  /** Whether a line that nothing claims is blank or to be ignored. */
  boolean isNobodys() {
    int at = 0;
    while (at < in.length() && Scan.isBlank(in.array()[in.start() + at])) {
      at++;
    }
    boolean nobodys = at == in.length();
    for (int i = 0; i < ignored.length && !nobodys; i++) {
      nobodys = fits(ignored[i]);
    }
    return nobodys;
  }

  boolean fits(@Nullable LineMatcher test) {
    return test != null && test.fits(in.array(), in.start(), in.start() + in.length());
  }
}
