package dev.casebeam.internal.verify.compare;

import java.io.IOException;
import java.io.InputStream;

/** Hands out a text byte by byte, and knows the place of the next. */
final class ByteReader {
  static final int END = -1;

  private final InputStream source;
  private final byte[] buffer = new byte[1 << 14];
  private int next;
  private int limit;

  /** From 1. Only LF counts as a line end here. */
  long line = 1;

  /** In code points from 1. */
  long column = 1;

  ByteReader(InputStream source) {
    this.source = source;
  }

  /** The next byte, from 0 to 255, or {@link #END}. */
  int peek() throws IOException {
    if (next == limit) {
      next = 0;
      limit = source.read(buffer);
    }
    return limit < 0 ? END : buffer[next] & 0xFF;
  }

  boolean hasMore() throws IOException {
    return peek() != END;
  }

  /** Passes the byte that {@link #peek} has shown. */
  char take() {
    char value = (char) (buffer[next++] & 0xFF);
    line += value == '\n' ? 1 : 0;
    column = value == '\n' ? 1 : column + ((value & 0xC0) == 0x80 ? 0 : 1);
    return value;
  }
}
