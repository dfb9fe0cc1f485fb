package dev.casebeam.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.pattern.LineMatcher;
import dev.casebeam.internal.pattern.LinePattern;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Output;
import java.nio.charset.Charset;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.checkerframework.checker.nullness.qual.Nullable;

/**
 * Reads the lines of a declared format, from any offset at which one starts. It throws no fault:
 * the lines end instead, and {@link #stop} says why, so that an earlier fault can come first.
 */
public final class LineReader {
  static final String DECLARE_LINES =
      "if something other than a line end divides the records, say so in the declaration's 'lines'";

  /** A longer file without any line end is hardly meant to be one line. */
  private static final int MAX_CHARACTERS_OF_ONLY_LINE = 1000;

  /** The line that was read last. */
  public final TextLine line = new TextLine();

  private final LineSplitter splitter;
  private final LineRules rules;
  private final int textStart;

  private final @Nullable LineMatcher fold;
  private final boolean foldKeepsGroup;
  private final Output folded = new Output();
  private final byte[] join;

  /** Where lines fold: the first that is no part of {@link #line}, if it has been read. */
  private final TextLine ahead = new TextLine();

  private boolean hasAhead;

  /** A text that had a {@code mark} is UTF-8 by now, whatever its {@code charset}. */
  public LineReader(TextSource source, Charset charset, Mark mark, LineRules rules) {
    this.rules = rules;
    splitter = new LineSplitter(source, mark == Mark.NONE ? charset : UTF_8, rules);
    textStart = mark.textStart();
    LinePattern pattern = rules.fold();
    foldKeepsGroup = pattern != null && pattern.groupCount() > 0;
    fold = pattern == null ? null : foldKeepsGroup ? pattern.matcher(1) : pattern.matcher();
    join = rules.join().getBytes(UTF_8);
  }

  /** Goes to the start of a line. The text then seems to end at {@code endOffset}. */
  public void seek(long offset, long number, long endOffset) {
    splitter.seek(offset, number, endOffset);
    hasAhead = false;
  }

  /**
   * Reads the line that seems to be the first from offset {@code start} on, as line 1. False if
   * none starts before offset {@code end}.
   */
  public boolean enter(long start, long end) {
    // From one character earlier, to see whether a line starts exactly at the edge.
    seek((start - 1) / splitter.unit * splitter.unit, 0, end);
    if (!splitter.read(ahead) || ahead.unended) {
      return false;
    }
    long offset = ahead.nextOffset;
    if (rules.length() > 0 && !splitter.sawLineEnd) {
      long size = (long) rules.length() * splitter.unit;
      offset = start + Math.floorMod(textStart - start, size);
    }
    seek(offset, 1, Long.MAX_VALUE);
    while (fold != null && (hasAhead = splitter.read(ahead)) && ahead.fits(fold)) {
      if (ahead.nextOffset >= end) {
        return false;
      }
    }
    return offset < end && advance();
  }

  /** Guesses how many lines lie between two offsets. Only mixed line ends mislead it. */
  public long linesBetween(long start, long end) {
    seek(start, 0, end);
    long lineFeeds = splitter.countLineFeeds(end);
    if (lineFeeds > 0) {
      return lineFeeds;
    }
    seek(start, 0, end);
    long lines = 0;
    while (splitter.read(ahead)) {
      lines++;
    }
    return lines;
  }

  /** Reads the next line, and says whether there is one. */
  public boolean advance() {
    return fold == null ? splitter.read(line) : readFolded(fold);
  }

  private boolean readFolded(LineMatcher folds) {
    if (!hasAhead && !splitter.read(ahead)) {
      return false;
    }
    line.offset = ahead.offset;
    line.number = ahead.number;
    line.folded = 0;
    folded.setLength(0);
    boolean ascii = take(ahead.start, ahead.end);
    while ((hasAhead = splitter.read(ahead)) && folds.fits(ahead.bytes, ahead.start, ahead.end)) {
      folded.append(join, 0, join.length);
      if (foldKeepsGroup) {
        folded.append(ahead.bytes, folds.start(1), folds.end(1) - folds.start(1));
      }
      ascii &= take(folds.end(), ahead.end) && join.length == rules.join().length();
      if (folded.length() > TextLine.MAX_BYTES) {
        splitter.stop = TextLine.tooLong(line.number);
        hasAhead = false;
        return false;
      }
    }
    line.lend(folded.reserve(Bytes.SLACK), 0, folded.length(), ascii);
    return true;
  }

  /** Adds a part of the line ahead, and says whether that line is ASCII. */
  private boolean take(int from, int to) {
    folded.append(ahead.bytes, from, to - from);
    line.folded += ahead.weight();
    line.nextOffset = ahead.nextOffset;
    line.unended = ahead.unended;
    return ahead.ascii;
  }

  /**
   * For a caller that reads the {@link #line} and those after it straight from its array: the index
   * before which their line ends must start; 0 if it may not. It must leave any line that starts
   * with a NUL or a byte-order mark.
   */
  public int limitOfRun() {
    return splitter.hasLent(line) ? splitter.in.limit - 1 : 0;
  }

  /** Passes so many lines of such a run, so that the next to be read starts at an index. */
  public void passRun(int lines, int next) {
    splitter.in.next = next;
    splitter.number = line.number + lines;
  }

  /** Keeps the text from an offset on, so that even a stream can {@link #seek} back to it. */
  public void hold(long offset) {
    splitter.in.hold(offset);
  }

  public void release() {
    hold(Long.MAX_VALUE);
  }

  /** Once there are no more lines: the fault that has ended them, if one has. */
  public @Nullable Fault stop() {
    return splitter.stop;
  }

  /** Why the {@link #line} can hardly be one, if it is a long file that nothing divides. */
  public @Nullable String doubt() {
    boolean endless =
        line.unended
            && line.number == 1
            && rules.equals(LineRules.USUAL)
            && hasMoreCharactersThan(MAX_CHARACTERS_OF_ONLY_LINE);
    return endless ? "the file has no line end at all; " + DECLARE_LINES : null;
  }

  /** After the first line: whether the text is a tar archive, which a wide pattern would take. */
  public boolean isTar() {
    return TarArchiveInputStream.matches(splitter.in.bytes, splitter.in.bytesFromStart());
  }

  /** A byte that is not valid counts as one. */
  private boolean hasMoreCharactersThan(int count) {
    int at = line.start;
    for (int passed = 0; passed < count && at < line.end; passed++) {
      at += Math.max(1, Scan.characterWidth(line.bytes, at, line.end));
    }
    return at < line.end;
  }
}
