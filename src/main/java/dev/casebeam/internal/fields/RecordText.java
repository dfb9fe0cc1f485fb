package dev.casebeam.internal.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.lines.TextLine;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The lines of the record or trailer that is being read, each after an LF. They fall into
 * <i>parts</i>: one for each cut, which has its own line and those that were joined to that.
 */
public final class RecordText {
  /** Has {@link Bytes#SLACK} bytes to spare after the last line. */
  byte[] bytes = new byte[Bytes.SLACK];

  boolean ascii;

  /** How many parts are whole. A record that breaks off is read only to find an earlier fault. */
  int parts;

  /** The lines that a quote has joined are one. */
  int lines;

  public long firstLine;

  /** Where it starts in the file's text, and where the line after it does. */
  public long offset;

  public long nextOffset;

  /** What it adds to a trailer's count of lines, where there is one. */
  public int weight;

  /** Whether the file ends in its last line, and that is not blank. */
  public boolean unended;

  private byte[] copy = new byte[Bytes.SLACK];
  final boolean weighs;

  /** By part, and for one more: the index of its first line. */
  private final int[] firstLines;

  /** By line, and for one more: where it starts. */
  private int[] starts = new int[4];

  /**
   * The lines of the file, counted from the first, at which none of these lines starts. A record
   * may have millions of short lines, so a number for each would outweigh its text.
   */
  private final BitSet gaps = new BitSet();

  private long lastLine;

  RecordText(int cuts, boolean weighs) {
    this.weighs = weighs;
    firstLines = new int[cuts + 1];
  }

  /** Takes a line for the whole record, without a copy. */
  void lend(TextLine line) {
    begin(line);
    note(line);
    lend(line.bytes, line.start, line.end, line.ascii, line.number);
  }

  /** The same for a repeat inside a field. */
  void lend(byte[] text, int start, int end, boolean allAscii, long number) {
    // Storing a reference costs far more than comparing one.
    if (bytes != text) {
      bytes = text;
    }
    ascii = allAscii;
    firstLine = number;
    starts[0] = start;
    starts[1] = end + 1;
    lastLine = number;
    firstLines[1] = 1;
    lines = 1;
    parts = 1;
  }

  /** Starts on a record with no lines yet. */
  void begin(TextLine line) {
    firstLine = line.number;
    offset = line.offset;
    weight = 0;
    ascii = true;
    lines = 0;
    parts = 0;
  }

  /** Copies a line to the end. One that is {@code inQuote} makes the line before longer. */
  void add(TextLine line, boolean inQuote) throws Fault {
    note(line);
    add(line.bytes, line.start, line.end, line.number, inQuote);
    ascii &= line.ascii;
  }

  /** Adds the empty line that the file's end counts as. */
  void addEnd(long number) throws Fault {
    add(bytes, 0, 0, number, false);
  }

  private void add(byte[] text, int start, int end, long number, boolean inQuote) throws Fault {
    if (lines == 0) {
      starts[0] = 0;
      lastLine = number;
      gaps.clear();
    } else if (lines + 1 == starts.length) {
      // Each line takes at least its LF, so there cannot be more.
      starts = Arrays.copyOf(starts, Math.min(2 * starts.length, TextLine.MAX_BYTES + 3));
    }
    int from = starts[lines];
    int to = from + end - start;
    if (to >= copy.length - Bytes.SLACK) {
      grow(to);
    }
    Bytes.copy(text, start, copy, from, end - start);
    copy[to] = '\n';
    if (bytes != copy) {
      bytes = copy;
    }
    if (!inQuote) {
      if (number > lastLine + 1) {
        noteGapBefore(number);
      }
      lastLine = number;
      lines++;
    }
    starts[lines] = to + 1;
  }

  private void noteGapBefore(long number) throws Fault {
    if (number - firstLine > TextLine.MAX_BYTES) {
      throw TextLine.tooLong(firstLine);
    }
    gaps.set((int) (lastLine + 1 - firstLine), (int) (number - firstLine));
  }

  /** A line's number in the file. */
  private long numberOf(int line) {
    if (line == lines - 1) {
      return lastLine;
    }
    int distance = 0;
    for (int passed = 0; passed < line; passed++) {
      distance = gaps.nextClearBit(distance + 1);
    }
    return firstLine + distance;
  }

  /** Makes room for a text of this length, and its LF. */
  private void grow(int length) throws Fault {
    if (length > TextLine.MAX_BYTES) {
      throw TextLine.tooLong(firstLine);
    }
    copy = Arrays.copyOf(copy, Math.min(2 * length, TextLine.MAX_BYTES) + 1 + Bytes.SLACK);
  }

  private void note(TextLine line) {
    nextOffset = line.nextOffset;
    weight += weighs ? line.weight() : 0;
    unended = line.unended && !line.isBlank();
  }

  void endPart() {
    firstLines[++parts] = lines;
  }

  int lineStart(int line) {
    return starts[line];
  }

  int lineEnd(int line) {
    return starts[line + 1] - 1;
  }

  int partStart(int part) {
    return starts[firstLines[part]];
  }

  int partEnd(int part) {
    return starts[firstLines[part + 1]] - 1;
  }

  /** Where the part's own line ends. */
  int firstLineEnd(int part) {
    return lineEnd(firstLines[part]);
  }

  /** The lines of its whole parts, with U+FFFD for what is not valid. */
  public String text() {
    return parts == 0 ? "" : new String(bytes, starts[0], partEnd(parts - 1) - starts[0], UTF_8);
  }

  /** A fault at an index of a part. It names the part's first line, where that was joined. */
  Fault faultInPart(int part, int at, String message) {
    int first = firstLines[part];
    long later = numberOf(lineAt(at));
    return fault(
        first, at, later > numberOf(first) ? message + " (on line " + later + ")" : message);
  }

  /** A fault at an index, in whichever line that is. */
  Fault faultInLine(int at, String message) {
    return fault(lineAt(at), at, message);
  }

  private int lineAt(int index) {
    int found = Arrays.binarySearch(starts, 0, lines, index);
    return found >= 0 ? found : Math.max(-found - 2, 0);
  }

  private Fault fault(int line, int at, String message) {
    int column = 1;
    for (int i = starts[line]; i < Math.min(at, starts[lines] - 1); column++) {
      if (bytes[i] == '\n') {
        column = 1;
        break;
      }
      i += Math.max(1, Scan.characterWidth(bytes, i, starts[lines]));
    }
    return new Fault(new Diagnostic(numberOf(line), column, Quote.escape(message)));
  }
}
