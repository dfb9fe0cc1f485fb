package dev.casebeam.internal.fields;

import static dev.casebeam.internal.fields.ScalarReader.NOT_SHORT;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.declared.Cut;
import dev.casebeam.internal.rows.Value;
import dev.casebeam.problem.Bytes;
import org.checkerframework.checker.nullness.qual.Nullable;

/**
 * The quick way for the commonest record: one short line whose fields are plain pieces. It cuts and
 * reads in one pass. It finds no fault, but leaves any line that is not good to the {@link
 * CutReader}, which is its plain twin.
 */
public final class PlainLine {
  public static final int NOT_PLAIN = -1;

  private final byte separator;

  private final boolean atBlanks;

  private final NamedPieces takers;

  private PlainLine(Separator split, NamedPieces takers) {
    this.takers = takers;
    atBlanks = split.isBlanks();
    separator = atBlanks ? (byte) ' ' : split.text[0];
  }

  /** Null unless a cut's lines can be read so. */
  static @Nullable PlainLine of(Cut cut, PieceSyntax syntax, @Nullable NamedPieces takers) {
    boolean suits =
        cut.read.isEmpty()
            && !syntax.hasQuote
            && !syntax.hasEscape
            && syntax.beforeRest == PieceSyntax.NO_REST
            && syntax.split.text.length <= 1
            && !cut.split.get(0).matches("[-\\d\\r\\n\\x00]")
            && cut.fields.stream()
                .allMatch(field -> field.takesPiece() && (field.rest || FieldSlot.isPlain(field)));
    return suits && takers != null ? new PlainLine(syntax.split, takers) : null;
  }

  /** False under a header whose names do not suit it. */
  boolean hasReaders() {
    return takers.readersByPiece.length > 0;
  }

  /**
   * Fills the fields' slots from the line that starts at an index.
   *
   * @return the index of the line's end, if that is before {@code limit} and the line is good; or
   *     else {@link #NOT_PLAIN}
   */
  public int read(byte[] bytes, int start, int limit) {
    @Nullable ScalarReader[] readers = takers.readersByPiece;
    Value[] values = takers.valuesByPiece;
    long separators = (separator & 0xFF) * Bytes.ONES;
    int at = atBlanks ? afterBlanks(bytes, start, limit) : start;
    for (int piece = 0; piece < readers.length; piece++) {
      ScalarReader reader = readers[piece];
      int gap = reader == null ? NOT_SHORT : reader.readShort(bytes, at, limit, values[piece]);
      if (gap == NOT_SHORT
          || gap >= limit
          || (bytes[gap] != separator && !Scan.isLineEnd(bytes[gap]))) {
        gap = nextGap(bytes, at, limit, separators);
        if (gap >= limit
            || (atBlanks && gap == at)
            || (reader != null && !reader.readPlain(bytes, at, gap, false, values[piece]))) {
          return NOT_PLAIN;
        }
      }
      at = atBlanks ? afterBlanks(bytes, gap, limit) : gap;
      if (piece == readers.length - 1) {
        return at < limit && Scan.isLineEnd(bytes[at]) ? at : NOT_PLAIN;
      }
      if (!atBlanks && bytes[at++] != separator) {
        return NOT_PLAIN;
      }
    }
    return NOT_PLAIN;
  }

  /** The next separator, line end or tab, or an index from {@code limit} on. */
  private static int nextGap(byte[] bytes, int from, int limit, long separators) {
    for (int at = from; at < limit; at += Long.BYTES) {
      long word = Bytes.getLong(bytes, at);
      long marks = Scan.firstBelow(word ^ separators, 1) | Scan.firstBelow(word, '\r' + 1);
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >>> 3);
      }
    }
    return limit;
  }

  private static int afterBlanks(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && Scan.isBlank(bytes[at])) {
      at++;
    }
    return at;
  }
}
