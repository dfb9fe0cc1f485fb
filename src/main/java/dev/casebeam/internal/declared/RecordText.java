package dev.casebeam.internal.declared;

import dev.casebeam.internal.text.LineCursor;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Output;
import java.nio.charset.Charset;

/**
 * The record or trailer that is being read. One of a single line stays in the cursor's buffer. The
 * last of its own lines includes those that continue it, each after an LF.
 */
public final class RecordText {
  private final Output joined = new Output();

  /** Where each own line starts, and where one after the last would. */
  private final int[] starts;

  /** Has {@link Bytes#SLACK} bytes to spare after the last line. */
  byte[] bytes = {};

  /**
   * How many own lines there are. A record that breaks off has fewer than its level says: it is
   * read only to find an earlier fault in those that it has.
   */
  public int count;

  public long firstLine;
  public long endOffset;

  /** The record's number in its block, from 1. */
  long index;

  RecordText(int maxLines) {
    starts = new int[maxLines + 1];
  }

  /** Begins record number {@code index} on the cursor's line. */
  public RecordText begin(LineCursor in, long index) {
    firstLine = in.line();
    this.index = index;
    count = 0;
    return this;
  }

  /** Takes the cursor's line for the whole record, without a copy. */
  public void lend(LineCursor in) {
    // Storing a reference costs far more than comparing one.
    if (bytes != in.array()) {
      bytes = in.array();
    }
    starts[0] = in.start();
    starts[1] = in.start() + in.length() + 1;
    count = 1;
    endOffset = in.lineEnd();
  }

  /** Copies the cursor's line as an own line, or as one that continues the last. */
  public void add(LineCursor in, boolean own) throws Fault {
    if (count == 0) {
      joined.setLength(0);
      starts[0] = 0;
    }
    if (joined.length() + in.length() > LineCursor.MAX_BYTES) {
      throw in.tooLong(firstLine);
    }
    bytes = joined.append(in.array(), in.start(), in.length()).append('\n').reserve(Bytes.SLACK);
    count += own ? 1 : 0;
    starts[count] = joined.length();
    endOffset = in.lineEnd();
  }

  public String text(Charset charset) {
    return new String(bytes, starts[0], end(count - 1) - starts[0], charset);
  }

  int start(int line) {
    return starts[line];
  }

  int end(int line) {
    return starts[line + 1] - 1;
  }
}
