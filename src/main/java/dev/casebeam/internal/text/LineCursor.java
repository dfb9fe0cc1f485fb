package dev.casebeam.internal.text;

import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;

/** Stands at the start of a line, and lends the whole of it. */
public final class LineCursor extends Skipper {
  /** The most bytes in a line, and in a record of several. */
  public static final int MAX_BYTES = 16 << 20;

  private int length;

  public LineCursor(TextSource source, Rules rules) {
    super(source, rules);
  }

  public void seekLine(Position position) {
    seek(position);
    setFirstOnLine(true);
  }

  /** Brings the line into the buffer, and says whether there is one. */
  public boolean measureLine() throws Fault {
    length = measure(true, MAX_BYTES + 1);
    if (length > MAX_BYTES) {
      throw tooLong(line());
    }
    return next < limit;
  }

  public Fault tooLong(long firstLine) {
    String message =
        "expected a record of at most " + (MAX_BYTES >> 20) + " MiB, found a longer one";
    return new Fault(new Diagnostic(firstLine, 1, message)).structural();
  }

  /** Moves from a line that has been measured to the next, and says whether there is one. */
  public boolean passLine() throws Fault {
    next += length;
    return startNextLine();
  }

  public byte[] array() {
    return buffer;
  }

  /** Where the line starts in the array. */
  public int start() {
    return next;
  }

  public int length() {
    return length;
  }

  /** The offset after the line's text. */
  public long lineEnd() {
    return offset() + length;
  }
}
