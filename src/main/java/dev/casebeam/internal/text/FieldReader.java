package dev.casebeam.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Slice;
import org.jspecify.annotations.Nullable;

/** Holds the field that was read last, parses it, and words the faults about it. */
abstract class FieldReader extends Skipper implements Slice {
  /** The most digits in any number. */
  public static final int MAX_DIGITS = 10_000;

  /** So many always fit a long. */
  static final int LONG_DIGITS = 18;

  private static final int QUOTED_BYTES = 4 * (Quote.MAX_CHARACTERS + 1);

  private int fieldLength;

  /** How far {@link #next} is from the field's start, which holds wherever the buffer slides. */
  private int fieldBehind;

  FieldReader(TextSource source, Rules rules) {
    super(source, rules);
  }

  /** Makes the next {@code length} bytes the field, and passes them. */
  final Slice take(int length) {
    fieldLength = length;
    fieldBehind = length;
    next += length;
    return this;
  }

  /** Passes a separator after the field. */
  final void passSeparator() {
    next++;
    fieldBehind++;
  }

  @Override
  public final byte[] array() {
    return buffer;
  }

  @Override
  public final int start() {
    return Math.max(next - fieldBehind, 0);
  }

  @Override
  public final int length() {
    return fieldLength;
  }

  @Override
  @SuppressWarnings("deprecation") // Right for ASCII, and small enough to be inlined.
  public final String text() {
    int start = start();
    if (fieldLength <= Long.BYTES && Scan.isAscii(Bytes.getLong(buffer, start))) {
      return new String(buffer, 0, start, fieldLength);
    }
    int bad = Scan.indexOfBadUtf8(buffer, start, start + fieldLength);
    if (bad >= 0) {
      throw new TextCursor.BadText(mismatch("text in UTF-8", bad, bad + 1));
    }
    return new String(buffer, start, fieldLength, UTF_8);
  }

  @Override
  public final long asNumber(String field, long min, long max) throws Fault {
    trim();
    int end = start() + fieldLength;
    int first = min < 0 ? afterSign(start(), end) : start();
    if (first < end && Scan.afterDigits(buffer, first, end) == end) {
      try {
        long value =
            end - first > LONG_DIGITS
                ? Long.parseLong(text())
                : Scan.decimal(buffer, first, end - first) * (byteAt(0) == '-' ? -1 : 1);
        if (value >= min && value <= max) {
          return value;
        }
      } catch (NumberFormatException pastEveryLimit) {
        throw noNumber(field, min, max);
      }
    }
    throw noNumber(field, min, max);
  }

  private Fault noNumber(String field, long min, long max) {
    String cause = Causes.ofWhole(quoted(start(), fieldLength), min < 0);
    return explain(expected(inRange(field, min, max)), cause);
  }

  /** The fault about a next token that is not the whole number {@code what}. */
  final Fault noNumberNext(String what, boolean signed) {
    int length = quotedLengthOfNext();
    return explain(expectedNext(what), Causes.ofWhole(quoted(next, length), signed));
  }

  private String quoted(int start, int length) {
    return new String(buffer, start, Math.min(length, QUOTED_BYTES), UTF_8);
  }

  static String inRange(String field, long min, long max) {
    return field + " (" + min + " to " + max + ")";
  }

  @Override
  public final Slice asDecimal(String field) throws Fault {
    trim();
    int end = start() + fieldLength;
    int first = afterSign(start(), end);
    int at = Scan.afterDigits(buffer, first, end);
    int digits = at - first;
    if (at < end && buffer[at] == '.') {
      at = Scan.afterDigits(buffer, at + 1, end);
      digits = at - first - 1;
    }
    if (at < end && Character.toLowerCase(buffer[at]) == 'e') {
      int exponent = afterSign(at + 1, end);
      at = Scan.afterDigits(buffer, exponent, end);
      digits = Math.min(digits, at - exponent);
    }
    if (digits == 0 || at < end) {
      throw explain(
          expected(field + " (a decimal number)"), Causes.ofDecimal(quoted(start(), fieldLength)));
    }
    return this;
  }

  private int afterSign(int at, int end) {
    return at < end && (buffer[at] == '-' || buffer[at] == '+') ? at + 1 : at;
  }

  private void trim() {
    while (fieldLength > 0 && Scan.isBlank(byteAt(0))) {
      fieldBehind--;
      fieldLength--;
    }
    while (fieldLength > 0 && Scan.isBlank(byteAt(fieldLength - 1))) {
      fieldLength--;
    }
  }

  /** The fault "expected {@code what}, found ..." about the field. */
  public final Fault expected(String what) {
    return unexpected(what, start(), Math.min(start() + fieldLength, next));
  }

  /** The same about one of its characters. */
  public final Fault expected(String what, int index) {
    int at = start() + index;
    return unexpected(what, at, at + Math.max(1, Scan.characterWidth(buffer, at, next)));
  }

  /** The same about the token that comes next. */
  public final Fault expectedNext(String what) {
    int length = quotedLengthOfNext();
    return unexpected(what, next, next + length);
  }

  private int quotedLengthOfNext() {
    int length = 0;
    while (length < QUOTED_BYTES && !endsToken(lookAhead(length))) {
      length++;
    }
    return length;
  }

  private Fault unexpected(String what, int start, int end) {
    return explain(
        mismatch(what, start, end), Causes.of(buffer, start, Math.min(end, start + QUOTED_BYTES)));
  }

  private Fault mismatch(String what, int start, int end) {
    if (start == limit) {
      String found =
          isFenced()
              ? "a case without its closing line"
              : "the end of the file; it may be cut short";
      return faultAt(start, "expected " + what + ", found " + found).structural();
    }
    String nothing = Scan.isLineEnd(buffer[start]) ? "the end of the line" : "nothing";
    return faultAt(
        start,
        "expected " + what + ", found " + (start == end ? nothing : Quote.of(buffer, start, end)));
  }

  private static Fault explain(Fault fault, @Nullable String cause) {
    return cause == null ? fault : fault.because(cause);
  }
}
