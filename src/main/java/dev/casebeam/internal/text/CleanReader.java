package dev.casebeam.internal.text;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Output;
import dev.casebeam.problem.Slice;
import org.jspecify.annotations.Nullable;

/**
 * Reads many fields in one call, where they are buffered and clean. It never finds fault: whatever
 * it leaves is read again field by field, as all of an exact layout is.
 */
abstract class CleanReader extends FieldReader {
  /** A space, the digits that always fit a long, and the byte after them. */
  static final int SHORT_NUMBER = LONG_DIGITS + 2;

  CleanReader(TextSource source, Rules rules) {
    super(source, rules);
  }

  /**
   * From the start of a token, reads numbers for as long as they are clean: in the range, of up to
   * 16 digits, buffered, starting before offset {@code end}, and followed by one space. Returns how
   * many, and stops at the end of the last.
   */
  public final int cleanNumbers(long[] into, int maxCount, long min, long max, long end) {
    byte[] bytes = buffer;
    int stop = next + (int) Math.min(limit - next - SHORT_NUMBER, end - offset());
    int at = next;
    int count = 0;
    while (at < stop && count < maxCount && !exactLayout) {
      long word = Bytes.getLong(bytes, at);
      int digits = Scan.leadingDigits(word);
      long value = Scan.decimal(word, digits);
      if (bytes[at + digits] != ' ') {
        digits += Scan.leadingDigits(Bytes.getLong(bytes, at + digits));
        if (bytes[at + digits] != ' ') {
          break;
        }
        value = Scan.decimal(bytes, at, digits);
      }
      if (digits == 0 || value < min || value > max) {
        break;
      }
      into[count++] = value;
      at += digits + 1;
    }
    next = Math.max(next, at - 1);
    return count;
  }

  /**
   * From the start of a query, answers lines that start before offset {@code end}, until the output
   * has {@code maxLength} bytes. Returns how many, and stops at the end of the last.
   */
  public final int cleanLines(BuiltInCase solver, Output out, int maxLength, long end) {
    byte[] bytes = buffer;
    int stop = next + (int) Math.min(limit - next, end - offset());
    int count = 0;
    for (int at = next; at < stop && out.length() < maxLength && !exactLayout; count++) {
      int length = out.length();
      int lineEnd = solver.answerClean(bytes, at, limit, out);
      if (lineEnd == at || lineEnd + 1 >= limit || !Scan.isLineEnd(bytes[lineEnd])) {
        out.setLength(length);
        break;
      }
      out.append((byte) '\n');
      if (count > 0) {
        next = at;
        startLine();
      }
      next = lineEnd;
      at = lineEnd + (bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n' ? 2 : 1);
    }
    return count;
  }

  /**
   * Reads the rest of this line if it permutes the numbers from 1 to the length of {@code targets},
   * and says whether. That array gets the numbers less one.
   */
  public final boolean cleanPermutation(int[] targets) {
    byte[] bytes = buffer;
    boolean[] taken = new boolean[targets.length];
    int at = next;
    int after = exactLayout ? END : ' ';
    for (int i = 0; i < targets.length; i++) {
      if (after != ' ' || at + Long.BYTES >= limit) {
        return false;
      }
      long word = Bytes.getLong(bytes, at);
      int digits = Scan.leadingDigits(word);
      int target = (int) Scan.decimal(word, digits) - 1;
      if (digits == 0 || target < 0 || target >= taken.length || taken[target]) {
        return false;
      }
      taken[target] = true;
      targets[i] = target;
      at += digits + 1;
      after = bytes[at - 1];
    }
    next = Scan.isLineEnd(after) ? at - 1 : next;
    return Scan.isLineEnd(after);
  }

  /**
   * Reads the rest of this line if it has up to {@code maxBytes}, and one token fewer than there
   * are {@code starts}. Those get where each token starts in it, and where one more would.
   */
  public final @Nullable Slice cleanTokens(int[] starts, int maxBytes) {
    byte[] bytes = buffer;
    int at = next;
    for (int i = 1; i < starts.length; i++) {
      int end = Scan.indexOfBelow(bytes, at, limit, ' ' + 1);
      if (end == at || end == limit || exactLayout || (i > 1 && bytes[at - 1] != ' ')) {
        return null;
      }
      at = end + 1;
      starts[i] = at - next;
    }
    return Scan.isLineEnd(bytes[at - 1]) && at - next <= maxBytes ? take(at - 1 - next) : null;
  }
}
