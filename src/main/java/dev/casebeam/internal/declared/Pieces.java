package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.problem.Bytes;
import java.util.Arrays;

/** Walks over the pieces of a line, in place. */
final class Pieces {
  /** A line that cannot be cut as its declaration says. */
  static final class Misfit extends Exception {
    final int at;
    final String found;

    /** The message is what was expected. */
    Misfit(int at, String expected, String found) {
      super(expected, null, false, false);
      this.at = at;
      this.found = found;
    }
  }

  /** The current piece, without its quotes. Those inside it are still doubled. */
  int start;

  int end;
  boolean quoted;

  private final byte[] split;
  private final byte[] quote;
  private byte[] bytes = {};
  private int next;
  private int lineEnd;
  private boolean more;

  Pieces(String split, String quote) {
    this.split = split.getBytes(UTF_8);
    this.quote = quote.getBytes(UTF_8);
  }

  /** The LF that joins lines is a blank too. */
  static boolean isBlank(byte each) {
    return each <= ' ' && (each == ' ' || each == '\t' || each == '\n');
  }

  void reset(byte[] line, int from, int to) {
    bytes = line;
    lineEnd = to;
    next = split.length == 0 ? afterGap(from) : from;
    more = split.length > 0 || next < to;
  }

  /** Makes all that is left the last piece. */
  boolean takeRest() {
    start = next;
    end = lineEnd;
    quoted = false;
    more = false;
    return true;
  }

  boolean advance() throws Misfit {
    if (!more) {
      return false;
    }
    quoted = quote.length > 0 && has(quote, afterPadding(next));
    int gap;
    if (quoted) {
      gap = passQuoted(afterPadding(next));
    } else {
      start = next;
      end = split.length == 0 ? skip(next, false) : indexOf(split, next);
      gap = end;
    }
    next = afterGap(gap);
    more = (split.length == 0 ? next : gap) < lineEnd;
    return true;
  }

  /** Returns where the gap after the piece starts. */
  private int passQuoted(int opening) throws Misfit {
    start = opening + 1;
    end = indexOf(quote, start);
    while (has(quote, end + 1)) {
      end = indexOf(quote, end + 2);
    }
    if (end == lineEnd) {
      throw new Misfit(opening, "a quote to close this one", "the end of the line");
    }
    int gap = afterPadding(end + 1);
    if (gap < lineEnd && !isGap(gap)) {
      throw new Misfit(gap, "a separator after the quote", Quote.of(bytes, gap, lineEnd));
    }
    return gap;
  }

  private boolean isGap(int at) {
    return split.length == 0 ? isBlank(bytes[at]) : has(split, at);
  }

  private int afterGap(int gap) {
    return split.length == 0 ? skip(gap, true) : Math.min(gap + split.length, lineEnd);
  }

  private int afterPadding(int from) {
    int at = from;
    while (at < lineEnd && isBlank(bytes[at]) && !isGap(at)) {
      at++;
    }
    return at;
  }

  /** Passes a run of blanks, or of other bytes. */
  private int skip(int from, boolean blanks) {
    int at = from;
    while (at < lineEnd && isBlank(bytes[at]) == blanks) {
      at++;
    }
    return at;
  }

  private boolean has(byte[] text, int at) {
    return at + text.length <= lineEnd
        && Arrays.equals(bytes, at, at + text.length, text, 0, text.length);
  }

  /** Where {@code text} next starts, or the end of the line. */
  private int indexOf(byte[] text, int from) {
    long firsts = (text[0] & 0xFF) * Bytes.ONES;
    for (int at = from; at < lineEnd; ) {
      int passed =
          Long.numberOfTrailingZeros(Bytes.below(Bytes.getLong(bytes, at) ^ firsts, 1)) >>> 3;
      at += passed;
      if (passed < Long.BYTES) {
        if (text.length == 1 || has(text, at)) {
          return Math.min(at, lineEnd);
        }
        at++;
      }
    }
    return lineEnd;
  }
}
