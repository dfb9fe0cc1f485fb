package dev.casebeam.internal.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.text.TextSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * A valid input that is made of some cases of a text, and of what their format needs around them.
 * It holds places in the text, so its size does not matter.
 */
public final class Piece {
  private static final int BUFFER_BYTES = 1 << 16;

  private final long line;
  private final boolean first;
  private final boolean unifiesLineEnds;
  private final List<Fragment> fragments = new ArrayList<>();

  private interface Fragment {
    void writeTo(TextSource text, LineWriter out) throws IOException;
  }

  /**
   * An empty piece, for a cutter to fill.
   *
   * @param unifiesLineEnds whether each CRLF and each CR is to be written as LF
   */
  public Piece(long line, boolean first, boolean unifiesLineEnds) {
    this.unifiesLineEnds = unifiesLineEnds;
    this.line = line;
    this.first = first;
  }

  /** The line of the text on which its first case starts. */
  public long line() {
    return line;
  }

  /** Whether no piece comes before it. */
  public boolean isFirst() {
    return first;
  }

  /** Adds a stretch of the text. The largest long stands for the text's end. */
  public void copy(long start, long end) {
    fragments.add((text, out) -> out.copy(text, start, end));
  }

  /** Adds bytes that are not in the text. */
  public void add(byte[] bytes) {
    fragments.add((text, out) -> out.write(bytes.clone(), bytes.length));
  }

  /** Adds a line, and ends the line before if that is still open. */
  public void addLine(String content) {
    fragments.add((text, out) -> out.endLine());
    add((content + "\n").getBytes(UTF_8));
  }

  public void writeTo(TextSource text, OutputStream out) throws IOException {
    LineWriter lines = new LineWriter(out);
    for (Fragment fragment : fragments) {
      fragment.writeTo(text, lines);
    }
  }

  private final class LineWriter {
    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private byte last = '\n';

    LineWriter(OutputStream out) {
      this.out = out;
    }

    void copy(TextSource text, long start, long end) throws IOException {
      for (long at = start; at < end; ) {
        int count = text.read(at, buffer, 0, (int) Math.min(buffer.length, end - at));
        if (count < 0 && end == Long.MAX_VALUE) {
          return;
        } else if (count < 0) {
          throw new EOFException("the input has become shorter");
        }
        write(buffer, count);
        at += count;
      }
    }

    void endLine() throws IOException {
      if (last != '\n' && last != '\r') {
        write(new byte[] {'\n'}, 1);
      }
    }

    /** Changes the bytes in place. */
    void write(byte[] bytes, int count) throws IOException {
      if (count == 0) {
        return;
      }
      byte lastGiven = bytes[count - 1];
      // A string is searched many bytes at a time.
      boolean changes =
          unifiesLineEnds
              && (last == '\r' || new String(bytes, 0, count, ISO_8859_1).indexOf('\r') >= 0);
      out.write(bytes, 0, changes ? unify(bytes, count) : count);
      last = lastGiven;
    }

    /** Returns how many bytes are left. */
    private int unify(byte[] bytes, int count) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        byte next = bytes[i];
        if (next != '\n' || last != '\r') {
          bytes[kept++] = next == '\r' ? (byte) '\n' : next;
        }
        last = next;
      }
      return kept;
    }
  }
}
