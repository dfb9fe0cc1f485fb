package dev.casebeam.internal.declared;

import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.declared.Declaration.Cut;
import dev.casebeam.internal.rows.PackedRows;
import dev.casebeam.internal.rows.RowFormat;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Output;
import java.util.stream.Stream;

/**
 * The quick way for the commonest record: one line whose fields are its pieces in order, split at
 * one byte. It goes through the line once. It finds no fault, but leaves a bad line to the {@link
 * Cutter}, which is its plain twin.
 */
final class SplitRow {
  private static final int DATE_BYTES = 10;

  /** By month. A leap day is left to the general reader. */
  private static final byte[] DAYS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

  private enum Shortcut {
    NONE,
    SHORT_INT,
    ISO_DATE
  }

  private final Field[] fields;
  private final Shortcut[] shortcuts;
  private final byte[][] labels;
  private final byte separator;
  private final Cutter cutter;
  private final Values values;
  private final boolean packed;

  /** The most that the labels, the shortcuts and their copies write. */
  private final int room;

  /** The {@code labels} have {@link Bytes#SLACK} bytes to spare. */
  SplitRow(Cutter cutter, byte[][] labels, Values values, DeclaredProblem problem) {
    this.cutter = cutter;
    this.labels = labels;
    this.values = values;
    packed = problem.rows() == RowFormat.PACKED;
    fields = cutter.fields;
    separator = (byte) cutter.cut.split.charAt(0);
    boolean nullLooksClean =
        problem.declaration().nulls.stream().anyMatch(text -> text.matches("\\d.*"));
    shortcuts =
        Stream.of(fields)
            .map(field -> nullLooksClean ? Shortcut.NONE : shortcutOf(field))
            .toArray(Shortcut[]::new);
    room = Stream.of(labels).mapToInt(label -> label.length + Bytes.SLACK).sum();
  }

  static boolean suits(Cut cut) {
    return cut.split.matches("[\\p{ASCII}&&[^-0-9]]")
        && cut.quote.isEmpty()
        && cut.names == null
        && !cut.hasRest
        && !cut.fields.isEmpty()
        && cut.fields.stream().allMatch(field -> field.piece != null);
  }

  private static Shortcut shortcutOf(Field field) {
    if (field.kind == Field.Kind.INT && field.shown) {
      return Shortcut.SHORT_INT;
    }
    boolean isoDate = field.kind == Field.Kind.DATE && requireNonNull(field.moment).iso;
    return isoDate && field.shown ? Shortcut.ISO_DATE : Shortcut.NONE;
  }

  /** Appends the fields of a line in UTF-8, and says whether all were good. */
  boolean append(byte[] line, int start, int end, Output out) {
    byte[] row = out.reserve(room);
    int to = out.length();
    int at = start;
    for (int i = 0; i < fields.length; i++) {
      int before = to;
      if (!packed) {
        Bytes.copy(labels[i], 0, row, to, labels[i].length - Bytes.SLACK);
        to += labels[i].length - Bytes.SLACK;
      }
      long word = Bytes.getLong(line, at);
      int width = Scan.leadingDigits(word);
      int day = 0;
      if (shortcuts[i] == Shortcut.SHORT_INT
          && width > 0
          && (byte) word != '0'
          && endsPiece(line, at + width, end)) {
        to =
            packed
                ? PackedRows.putWord(row, to, Scan.decimal(word, width))
                : putText(row, to, word, width);
        at += width;
      } else if (shortcuts[i] == Shortcut.ISO_DATE
          && width == 4
          && endsPiece(line, at + DATE_BYTES, end)
          && (day = dayOf(word, Bytes.getLong(line, at + 2))) != Integer.MIN_VALUE) {
        to = packed ? PackedRows.putWord(row, to, day) : putDate(row, to, line, at);
        at += DATE_BYTES;
      } else {
        out.setLength(to);
        at = appendAny(fields[i], line, at, end, out);
        to = fields[i].shown ? out.length() : before;
        row = out.reserve(room);
      }
      // Each piece but the last ends at a separator.
      if (at < 0 || (at++ == end) != (i == fields.length - 1)) {
        return false;
      }
    }
    out.setLength(to);
    return true;
  }

  private boolean endsPiece(byte[] line, int at, int end) {
    return at == end || (at < end && line[at] == separator);
  }

  /** Returns where the piece ends, or -1 if it is bad. */
  private int appendAny(Field field, byte[] line, int start, int end, Output out) {
    int pieceEnd = start;
    while (!endsPiece(line, pieceEnd, end)) {
      pieceEnd++;
    }
    cutter.select(line, start, pieceEnd, false, field.trim);
    return values.append(field, line, cutter.start, cutter.end, out) ? pieceEnd : -1;
  }

  /** Takes the first and the last eight bytes of YYYY-MM-DD. The least int stands for no day. */
  private int dayOf(long head, long tail) {
    long digits =
        (head & 0xFFFF_FFFFL) | ((head >>> 8) & 0xFFFF_0000_0000L) | (tail & (0xFFFFL << 48));
    long numbers = digits & (0x0F * Bytes.ONES);
    long pairs = numbers * 10 + (numbers >>> 8);
    int year = 100 * (int) (pairs & 0xFF) + (int) ((pairs >>> 16) & 0xFF);
    int month = (int) ((pairs >>> 32) & 0xFF);
    int day = (int) ((pairs >>> 48) & 0xFF);
    boolean shaped =
        Scan.leadingDigits(digits) == Long.BYTES
            && (byte) (head >>> 32) == '-'
            && head >>> 56 == '-';
    if (!shaped || year < 1 || month >= DAYS.length || day < 1 || day > DAYS[month]) {
      return Integer.MIN_VALUE;
    }
    return packed ? MomentFormat.epochDay(year, month, day) : 0;
  }

  private static int putText(byte[] row, int to, long text, int length) {
    Bytes.setLong(row, to, text);
    return to + length;
  }

  private static int putDate(byte[] row, int to, byte[] line, int at) {
    Bytes.setLong(row, to, (Bytes.getLong(line, at) << 8) | '"');
    Bytes.setLong(row, to + 4, (Bytes.getLong(line, at + 2) >>> 8) | ((long) '"' << 56));
    return to + DATE_BYTES + 2;
  }
}
