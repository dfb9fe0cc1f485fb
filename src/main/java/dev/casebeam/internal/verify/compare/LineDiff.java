package dev.casebeam.internal.verify.compare;

import dev.casebeam.internal.verify.compare.Comparison.Leniency;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares two texts line for line. Each query has its own line, so lines are never realigned.
 *
 * @param exact whether all bytes count, and only LF ends a line
 */
record LineDiff(ByteReader expected, ByteReader actual, boolean exact) {
  private static final int DIFFERENCES_KEPT = 3;

  /** The first few bytes of what follows the common part of a line, and how the line ends. */
  private record Rest(String start, boolean blank, String lineEnd) {}

  /** Reads both texts to their ends, and says how many lines differ. */
  long run(List<Difference> first, Set<Leniency> overlooked) throws IOException {
    long differing = 0;
    StringBuilder common = new StringBuilder();
    for (long line = 1; expected.hasMore() || actual.hasMore(); line++) {
      boolean hasExpected = expected.hasMore();
      boolean hasActual = actual.hasMore();
      long column = readCommon(common);
      Rest wanted = rest(expected);
      Rest found = rest(actual);
      if (!exact && wanted.blank() && found.blank()) {
        if (!wanted.start().equals(found.start())) {
          overlooked.add(Leniency.TRAILING_SPACES);
        }
        if (!hasExpected || !hasActual) {
          overlooked.add(Leniency.TRAILING_EMPTY_LINES);
        } else if (!wanted.lineEnd().equals(found.lineEnd())) {
          overlooked.add(Leniency.LINE_ENDS);
        }
      } else if (!wanted.equals(found) && ++differing <= DIFFERENCES_KEPT) {
        String one = shown(hasExpected, wanted);
        first.add(Difference.of(line, column, common.toString(), one, shown(hasActual, found)));
      }
    }
    return differing;
  }

  /** Keeps the end of what both lines start with, and gives the column after it. */
  private long readCommon(StringBuilder common) throws IOException {
    long before = expected.column;
    common.setLength(0);
    while (inLine(expected) && expected.peek() == actual.peek()) {
      actual.take();
      if (common.append(expected.take()).length() > 100 * Difference.BYTES_NEEDED) {
        common.delete(0, common.length() - Difference.BYTES_NEEDED);
      }
    }
    return expected.column - before + 1;
  }

  private Rest rest(ByteReader text) throws IOException {
    StringBuilder start = new StringBuilder(0);
    boolean blank = true;
    while (inLine(text)) {
      char value = text.take();
      blank &= value == ' ';
      if (start.length() < Difference.BYTES_NEEDED) {
        start.append(value);
      }
    }
    String lineEnd = text.peek() == '\r' ? String.valueOf(text.take()) : "";
    return new Rest(start.toString(), blank, text.peek() == '\n' ? lineEnd + text.take() : lineEnd);
  }

  private boolean inLine(ByteReader text) throws IOException {
    int next = text.peek();
    return next != ByteReader.END && next != '\n' && (exact || next != '\r');
  }

  private @Nullable String shown(boolean exists, Rest rest) {
    return exists ? rest.start() + (exact ? rest.lineEnd() : "") : null;
  }
}
