package dev.casebeam.internal.lines;

import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A buffer that slides over the bytes of a text. */
final class SourceBuffer {
  private static final int FIRST_CAPACITY = 1 << 12;
  private static final int USUAL_CAPACITY = 1 << 17;

  /** Holds the text from index {@link #next} to {@link #limit}, and has slack after that. */
  byte[] bytes = new byte[FIRST_CAPACITY + Bytes.SLACK];

  int next;
  int limit;

  private final TextSource source;

  /** The offset of the buffer's first byte. */
  private long base;

  /** How many bytes are there, of which those past the fence are hidden. */
  private int filled;

  private long fence = Long.MAX_VALUE;
  private long held = Long.MAX_VALUE;

  SourceBuffer(TextSource source) {
    this.source = source;
  }

  long offset() {
    return base + next;
  }

  /** Goes to an offset, and makes the text seem to end at {@code end}. */
  void seek(long offset, long end) {
    if (offset < base || offset > base + filled) {
      base = offset;
      filled = 0;
    }
    next = (int) (offset - base);
    fence = Math.max(end, offset);
    limit = (int) Math.min(filled, fence - base);
  }

  /** How many of the text's first bytes the buffer starts with. */
  int bytesFromStart() {
    return base == 0 ? limit : 0;
  }

  boolean isFenced() {
    return fence != Long.MAX_VALUE;
  }

  /** Keeps the text from an offset on, since a stream cannot be read again. */
  void hold(long offset) {
    held = offset;
  }

  /** Makes so many bytes available, and says whether the text has them. */
  boolean has(int count) {
    while (limit - next < count) {
      if (!readMore()) {
        return false;
      }
    }
    return true;
  }

  /** Says whether there was more. It may move the text to other indexes. */
  boolean readMore() {
    if (base + filled >= fence) {
      return false;
    }
    if (filled == bytes.length - Bytes.SLACK) {
      slide();
    }
    try {
      int room = (int) Math.min(bytes.length - Bytes.SLACK - filled, fence - base - filled);
      int count = source.read(base + filled, bytes, filled, room);
      filled += Math.max(count, 0);
      limit = filled;
      return count > 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void slide() {
    int dropped = (int) Math.max(Math.min(next, held - base), 0);
    int kept = filled - dropped;
    boolean grows = filled < USUAL_CAPACITY || kept > filled / 2;
    byte[] moved = grows ? new byte[2 * filled + Bytes.SLACK] : bytes;
    System.arraycopy(bytes, dropped, moved, 0, kept);
    bytes = moved;
    base += dropped;
    next -= dropped;
    filled = kept;
    limit = kept;
  }
}
