package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.PackedRows;
import dev.casebeam.internal.rows.RowFormat;
import dev.casebeam.problem.Output;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads fields' texts by their types, and appends the values as JSON or packed. One per thread. */
final class Values {
  /** A long holds any number of this many digits. */
  private static final int LONG_DIGITS = 18;

  /** A double tells apart all numbers of this many digits. */
  private static final int DOUBLE_DIGITS = 15;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();
  private static final Pattern FLOAT =
      Pattern.compile("(?i)[+-]?(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?\\d++)?|nan|inf|infinity)");

  final RowFormat rows;
  private final boolean packed;
  private final byte[][] nulls;
  private final int[] parts = MomentFormat.EPOCH.clone();

  /** The last {@code int} that was read, or the digits that {@link #scan} found. */
  long units;

  /** How many of those digits follow a point; -1 without one. */
  private int scale;

  Values(RowFormat rows, List<String> nulls) {
    this.rows = rows;
    packed = rows == RowFormat.PACKED;
    this.nulls = nulls.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  boolean isNull(byte[] bytes, int start, int end) {
    for (byte[] text : nulls) {
      if (Arrays.equals(bytes, start, end, text, 0, text.length)) {
        return true;
      }
    }
    return start == end;
  }

  /** Appends the value of a text in UTF-8, or says that the field's type cannot read it. */
  boolean append(Field field, byte[] bytes, int start, int end, Output out) {
    if (isNull(bytes, start, end)) {
      rows.appendNull(out);
      return true;
    }
    return switch (field.kind) {
      case STRING -> appendString(bytes, start, end, out);
      case INT -> appendInt(bytes, start, end, out);
      case FLOAT -> appendFloat(bytes, start, end, out);
      case DECIMAL -> appendDecimal(field, bytes, start, end, out);
      default -> appendMoment(requireNonNull(field.moment), bytes, start, end, out);
    };
  }

  private boolean appendString(byte[] bytes, int start, int end, Output out) {
    rows.appendText(bytes, start, end, out);
    return Scan.indexOfBadUtf8(bytes, start, end) < 0;
  }

  private boolean appendInt(byte[] bytes, int start, int end, Output out) {
    int first = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
    if (first == end || Scan.afterDigits(bytes, first, end) != end) {
      return false;
    } else if (end - first <= LONG_DIGITS) {
      long size = Scan.decimal(bytes, first, end - first);
      units = bytes[start] == '-' ? -size : size;
    } else {
      try {
        units = Long.parseLong(ascii(bytes, start, end));
      } catch (NumberFormatException tooLarge) {
        return false;
      }
    }
    rows.appendNumber(units, out);
    return true;
  }

  /** Reads a number such as -12.50. Counts its digits but for leading zeros, or returns -1. */
  private int scan(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
    int digits = 0;
    units = 0;
    scale = -1;
    for (int at = first; at < end; at++) {
      if (bytes[at] == '.' && scale < 0) {
        scale = end - at - 1;
      } else if (Scan.isDigit(bytes[at])) {
        units = 10 * units + bytes[at] - '0';
        digits += digits > 0 || units > 0 ? 1 : 0;
      } else {
        return -1;
      }
    }
    return end - first > (scale < 0 ? 0 : 1) ? digits : -1;
  }

  private boolean appendDecimal(Field field, byte[] bytes, int start, int end, Output out) {
    int digits = scan(bytes, start, end);
    int zeros = field.implied ? 0 : field.scale - Math.max(scale, 0);
    if (digits < 0
        || digits + zeros > Column.PRECISION
        || scale > (field.implied ? -1 : field.scale)) {
      return false;
    }
    boolean negative = bytes[start] == '-' && digits > 0;
    if (Math.max(digits + zeros, field.scale) > LONG_DIGITS) {
      BigInteger large =
          new BigDecimal(ascii(bytes, start, end))
              .movePointRight(field.implied ? 0 : field.scale)
              .toBigInteger();
      if (packed) {
        PackedRows.appendWords(out, large.longValue(), large.shiftRight(Long.SIZE).longValue());
      } else {
        out.append(new BigDecimal(large, field.scale).toPlainString());
      }
    } else if (packed) {
      PackedRows.appendWords(out, (negative ? -units : units) * POWERS[zeros], negative ? -1 : 0);
    } else {
      appendScaled(negative, units * POWERS[zeros], field.scale, out);
    }
    return true;
  }

  private boolean appendFloat(byte[] bytes, int start, int end, Output out) {
    int digits = scan(bytes, start, end);
    boolean negative = bytes[start] == '-';
    if (digits >= 0 && digits <= DOUBLE_DIGITS && scale <= LONG_DIGITS) {
      for (; scale > 1 && units % 10 == 0; scale--) {
        units /= 10;
      }
      if (packed) {
        // Both operands are exact, so the quotient is rounded once.
        double size = (double) units / POWERS[Math.max(scale, 0)];
        PackedRows.appendWord(out, Double.doubleToLongBits(negative ? -size : size));
      } else {
        appendScaled(negative, scale < 1 ? 10 * units : units, Math.max(scale, 1), out);
      }
      return true;
    }
    String text = ascii(bytes, start, end);
    if (!FLOAT.matcher(text).matches()) {
      return false;
    }
    double value =
        switch (bytes[end - 1]) {
          case 'n', 'N' -> Double.NaN;
          case 'f', 'F', 'y', 'Y' -> negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
          default -> NumberInput.parseDouble(text, true);
        };
    if (packed) {
      PackedRows.appendWord(out, Double.doubleToLongBits(value));
    } else {
      // Java 17 does not always print the shortest form, and later ones do.
      out.append(Double.isFinite(value) ? NumberOutput.toString(value, true) : "\"" + value + "\"");
    }
    return true;
  }

  private boolean appendMoment(MomentFormat format, byte[] bytes, int start, int end, Output out) {
    if (!format.read(bytes, start, end, parts)) {
      return false;
    } else if (packed) {
      PackedRows.appendWord(out, format.pack(parts));
    } else {
      format.appendJson(parts, out);
    }
    return true;
  }

  private static void appendScaled(boolean negative, long units, int scale, Output out) {
    (negative ? out.append('-') : out).append(units / POWERS[scale]);
    if (scale > 0) {
      appendDigits('.', units % POWERS[scale], scale, out);
    }
  }

  /** Appends a mark and exactly so many digits: the mark replaces a 1 that keeps their zeros. */
  static void appendDigits(char mark, long number, int digits, Output out) {
    int at = out.length();
    out.append(POWERS[digits] + number).reserve(0)[at] = (byte) mark;
  }

  private static String ascii(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1);
  }
}
