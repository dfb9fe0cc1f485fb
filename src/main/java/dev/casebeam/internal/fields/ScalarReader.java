package dev.casebeam.internal.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.bytes.Utf8Check;
import dev.casebeam.internal.declared.Field;
import dev.casebeam.internal.lines.Blanks;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.Value;
import dev.casebeam.internal.values.MomentFormat;
import dev.casebeam.internal.values.MomentReader;
import dev.casebeam.internal.values.NumberReader;
import dev.casebeam.internal.values.NumberStyle;
import dev.casebeam.problem.Bytes;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.checkerframework.checker.nullness.qual.Nullable;

/** Reads one text of a field by its type: a whole value, an item, or the value under a key. */
final class ScalarReader {
  static final int NOT_SHORT = -1;

  private static final List<String> TRUTHS = List.of("false true f t no yes n y 0 1".split(" "));

  private final Field field;
  private final Column.Type type;
  private final @Nullable NumberReader numbers;
  private final @Nullable MomentReader moments;
  private final byte[][] nulls;

  /** The lengths of the texts that are null, less any multiple of 64, as bits. */
  private long nullLengths = 1;

  private final boolean required;
  private final boolean readsIsoDates;

  private final int maxDigits;
  private final Charset charset;

  ScalarReader(Field field, Reading reading) {
    this.field = field;
    type = field.type.ofColumn;
    required = field.required;
    numbers =
        type == Column.Type.INT || type == Column.Type.FLOAT || type == Column.Type.DECIMAL
            ? new NumberReader(type, field.numberStyle)
            : null;
    moments =
        numbers == null && type != Column.Type.STRING && type != Column.Type.BOOL
            ? new MomentReader(type, field.momentStyle)
            : null;
    nulls = field.nulls.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    for (byte[] text : nulls) {
      nullLengths |= 1L << text.length;
    }
    readsIsoDates =
        type == Column.Type.DATE
            && field.momentStyle.formats().isEmpty()
            && (nullLengths & 1L << MomentReader.DATE_BYTES) == 0;
    maxDigits =
        type == Column.Type.DECIMAL && reading.writes(field)
            ? reading.maxDigits()
            : Column.PRECISION;
    charset = reading.charset();
  }

  /**
   * The same as {@link #read} for a text that may have blanks around it, and must not be null if it
   * is required.
   */
  boolean readPlain(byte[] bytes, int start, int end, boolean valid, Value value) {
    return readShort(bytes, start, end, value) == end
        || readTrimmed(bytes, start, end, valid, value);
  }

  /**
   * Reads a short whole number or an ISO date that a text starts with, which needs no search for
   * its end. Returns the index after it, or {@link #NOT_SHORT}.
   */
  int readShort(byte[] bytes, int start, int limit, Value value) {
    if (type == Column.Type.INT) {
      long word = Bytes.getLong(bytes, start);
      int length = Math.min(Scan.leadingDigits(word), limit - start);
      if ((nullLengths & 1L << length) == 0 && (byte) word != '0') {
        value.setSpelled(bytes, start, start + length, Scan.decimal(word, length));
        return start + length;
      }
    } else if (readsIsoDates && limit - start >= MomentReader.DATE_BYTES) {
      int day = MomentReader.isoDay(bytes, start);
      if (day != MomentReader.NO_DAY) {
        value.setSpelled(bytes, start, start + MomentReader.DATE_BYTES, day);
        return start + MomentReader.DATE_BYTES;
      }
    }
    return NOT_SHORT;
  }

  private boolean readTrimmed(byte[] bytes, int start, int end, boolean valid, Value value) {
    int from = Blanks.skip(bytes, start, end);
    return read(bytes, from, Blanks.skipBack(bytes, from, end), valid, false, value)
        && !(required && value.isNull);
  }

  /**
   * Fills a slot from a text that needs no more changes, and says whether that was good.
   *
   * @param valid whether the text is known to be valid UTF-8
   */
  boolean read(byte[] bytes, int start, int end, boolean valid, boolean negated, Value value) {
    value.setText(bytes, start, end);
    if (isNull(bytes, start, end)) {
      value.isNull = true;
      return true;
    } else if (numbers != null) {
      return numbers.read(value, negated) && (maxDigits == Column.PRECISION || fitsDigits(value));
    } else if (moments != null) {
      return moments.read(value);
    }
    return type == Column.Type.STRING
        ? valid || Utf8Check.isValid(bytes, start, end)
        : readTruth(value);
  }

  boolean isNull(byte[] bytes, int start, int end) {
    return (nullLengths & 1L << (end - start)) != 0
        && (start == end || isOneOf(nulls, bytes, start, end));
  }

  static boolean isOneOf(byte[][] texts, byte[] bytes, int start, int end) {
    for (byte[] text : texts) {
      if (text.length == end - start
          && (text.length == 1
              ? text[0] == bytes[start]
              : Separator.startsAt(text, bytes, start, end))) {
        return true;
      }
    }
    return false;
  }

  private boolean fitsDigits(Value value) {
    return new BigDecimal(value.unscaled()).stripTrailingZeros().precision() <= maxDigits;
  }

  private static boolean readTruth(Value value) {
    int index =
        value.end - value.start > "false".length()
            ? -1
            : TRUTHS.indexOf(
                new String(value.bytes, value.start, value.end - value.start, ISO_8859_1)
                    .toLowerCase(Locale.ROOT));
    value.setWord(index & 1);
    return index >= 0;
  }

  /** Why the text that is still in a slot was not good. */
  Mismatch mismatch(Value value, int at) {
    if (Scan.indexOfBadUtf8(value.bytes, value.start, value.end) >= 0) {
      return invalid(value.bytes, value.start, value.end, at);
    }
    String cause = moments == null ? null : moments.causeFor(value);
    String found = Quote.of(value.bytes, value.start, value.end);
    return new Mismatch(at, expected(), cause == null ? found : found + "; " + cause);
  }

  Mismatch invalid(byte[] bytes, int start, int end, int at) {
    return new Mismatch(
        at,
        "text in the charset " + charset,
        Quote.of(bytes, start, end) + "; " + Reading.OTHER_CHARSET);
  }

  private String expected() {
    NumberStyle style = field.numberStyle;
    String point = style.implied() ? "no point" : "at most " + style.scale() + " after the point";
    point += style.scale() == 0 && !style.implied() ? " (its 'scale')" : "";
    String marks = style.point().equals(".") ? "" : " (the point is '" + style.point() + "')";
    return switch (type) {
      case INT -> "a whole number of 64 bits";
      case FLOAT -> "a number" + marks;
      case DECIMAL -> "a number with at most " + maxDigits + " digits and " + point + marks;
      case BOOL -> "true, false, yes, no, their first letters, 1 or 0";
      default -> "a valid " + field.type + " " + shape();
    };
  }

  private String shape() {
    List<MomentFormat> formats = field.momentStyle.formats();
    if (!formats.isEmpty()) {
      return formats.stream()
          .map(format -> "'" + format + "'")
          .collect(Collectors.joining(" or ", "as ", ""));
    }
    return switch (type) {
      case DATE -> "like 2005-09-06";
      case TIME -> "like 14:30 or 14:30:59.5";
      case DATETIME -> "like 2005-09-06T14:30:59";
      default -> "like 2005-09-06T14:30:59+02:00";
    };
  }
}
