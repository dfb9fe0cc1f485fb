package dev.casebeam.internal.rows;

import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Output;

/**
 * Packs the values of a row, column by column. A null is the byte 0. Any other value is the byte 1
 * and then its words, of eight bytes with the lowest first; a text is a word with its length, and
 * then its bytes. Like any answer, a row ends with a line feed.
 */
public final class PackedRows {
  private PackedRows() {}

  public static void appendWord(Output out, long word) {
    out.setLength(putWord(out.reserve(1 + Long.BYTES), out.length(), word));
  }

  /** The same into room that is reserved. Returns the index after it. */
  public static int putWord(byte[] row, int to, long word) {
    row[to] = 1;
    Bytes.setLong(row, to + 1, word);
    return to + 1 + Long.BYTES;
  }

  public static void appendWords(Output out, long low, long high) {
    appendWord(out, low);
    Bytes.setLong(out.reserve(Long.BYTES), out.length(), high);
    out.setLength(out.length() + Long.BYTES);
  }

  /** Reads whole rows. For each column, ask {@link #isPresent} and then take its value. */
  public static final class Reader {
    public final byte[] bytes;
    private final int end;
    private int next;

    public Reader(byte[] bytes, int length) {
      this.bytes = bytes;
      end = length;
    }

    public boolean hasRow() {
      return next < end;
    }

    public boolean isPresent() {
      return bytes[next++] != 0;
    }

    public long word() {
      next += Long.BYTES;
      return Bytes.getLong(bytes, next - Long.BYTES);
    }

    /** Passes a text whose length {@link #word} has given, and returns the index of its start. */
    public int text(int length) {
      next += length;
      return next - length;
    }

    public void endRow() {
      next++;
    }
  }
}
