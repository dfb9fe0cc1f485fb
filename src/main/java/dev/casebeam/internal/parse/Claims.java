package dev.casebeam.internal.parse;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.declared.Declaration;
import dev.casebeam.internal.declared.Declaration.Level;
import dev.casebeam.internal.declared.LineMatcher;
import dev.casebeam.internal.declared.LinePattern;
import dev.casebeam.internal.text.LineCursor;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * Tells which pattern of a declared format claims the line at a cursor. Its first byte rules most
 * of them out.
 */
final class Claims {
  /** No trailer and no level has claimed the line. */
  static final int NONE = -1;

  private final LineCursor in;
  private final Charset charset;
  private final int levels;

  /** In the order of their right to a line: the ends from the innermost on, then the starts. */
  private final @Nullable LineMatcher[] tests;

  /** By level: the test of each of a record's own lines, and of those that continue it. */
  private final @Nullable LineMatcher[][] lines;

  private final @Nullable LineMatcher[] continued;
  private final @Nullable LineMatcher[] ignored;

  /** By a line's first byte, or 256 for an empty line: the tests that may fit, as bits. */
  private final int[] byFirstByte = new int[257];

  Claims(Declaration declared, Charset charset, LineCursor in) {
    this.in = in;
    this.charset = charset;
    levels = declared.levels.size();
    ignored = declared.ignore.stream().map(this::test).toArray(LineMatcher[]::new);
    tests = new LineMatcher[2 * levels];
    lines = new LineMatcher[levels][];
    continued = new LineMatcher[levels];
    for (int i = 0; i < levels; i++) {
      Level level = declared.levels.get(i);
      lines[i] = level.cuts.stream().map(cut -> test(cut.match)).toArray(LineMatcher[]::new);
      continued[i] = test(level.continued);
      tests[levels - 1 - i] = level.end == null ? null : test(level.end.match);
      tests[levels + i] = lines[i][0];
    }
    for (int i = 0; i < tests.length; i++) {
      LineMatcher test = tests[i];
      for (int first = 0; test != null && first < byFirstByte.length; first++) {
        byFirstByte[first] |= first == 256 || test.mayStartWith(first) ? 1 << i : 0;
      }
    }
  }

  private @Nullable LineMatcher test(@Nullable LinePattern pattern) {
    return pattern == null ? null : new LineMatcher(pattern, charset, false);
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

  /** Whether the line may be a record's own line of this {@code index}. */
  boolean mayBeLine(int level, int index) {
    return lines[level][index] == null || fits(lines[level][index]);
  }

  boolean continues(int level) {
    return fits(continued[level]);
  }

  private boolean fits(@Nullable LineMatcher test) {
    return test != null && test.fits(in.array(), in.start(), in.start() + in.length());
  }
}
