package dev.casebeam.internal.records;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.fields.RecordReader;
import dev.casebeam.internal.lines.LineReader;
import dev.casebeam.internal.lines.TextLine;
import dev.casebeam.internal.pattern.LineMatcher;
import dev.casebeam.internal.pattern.LinePattern;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.Strictness;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import java.util.stream.Stream;
import org.checkerframework.checker.nullness.qual.Nullable;

/** Stands on a line, knows the claim on it, and gives a record the lines that belong to it. */
final class LineWalk {
  /** No level has this number. */
  static final int UNCLAIMED = -2;

  final LineReader in;
  final TextLine line;
  final Claims claims;

  /** False after the last line. */
  boolean onLine;

  /** The number of the last line that was read. */
  long lastNumber;

  /** Null unless the reading is being explained. */
  @Nullable LineTracer tracer;

  private final Tree tree;
  private final Rules rules;

  /** By level. */
  private final @Nullable LineMatcher[] continued;

  private final @Nullable LineMatcher[] until;

  /** The levels whose records are always one line, and are done with before the next is read. */
  private final long lending;

  private int claim;

  /** The level of the innermost open block when the line was claimed, if it has been. */
  int claimedUnder = UNCLAIMED;

  /** What has ended the lines before the text's end, besides what their reader knows of. */
  private @Nullable Fault refusal;

  LineWalk(LineReader in, Tree tree, Claims claims, LevelReaders readers, Rules rules) {
    this.in = in;
    this.tree = tree;
    this.claims = claims;
    this.rules = rules;
    line = in.line;
    continued =
        Stream.of(tree.levels)
            .map(level -> matcherOf(level.continued()))
            .toArray(LineMatcher[]::new);
    until =
        Stream.of(tree.levels).map(level -> matcherOf(level.until())).toArray(LineMatcher[]::new);
    lending =
        Tree.bitsOf(
            Stream.of(tree.levels)
                .filter(
                    level ->
                        !level.isHeader()
                            && level.cuts.size() == 1
                            && !readers.of(level).hasQuotes())
                .filter(level -> level.continued() == null && level.until() == null));
  }

  private static @Nullable LineMatcher matcherOf(@Nullable LinePattern pattern) {
    return pattern == null ? null : pattern.matcher();
  }

  /** Goes to the line at an offset. The text then seems to end at {@code end}. */
  void seek(long offset, long number, long end) {
    in.seek(offset, number, end);
    refusal = null;
    lastNumber = number;
    advance();
    if (offset == 0 && onLine && in.isTar()) {
      refuse("expected text, found a tar archive; unpack it, and give its files");
    }
  }

  /** As {@link LineReader#enter}. */
  boolean enter(long start, long end) {
    claimedUnder = UNCLAIMED;
    onLine = in.enter(start, end);
    return onLine;
  }

  void advance() {
    if (tracer != null) {
      tracer.leave();
    }
    claimedUnder = UNCLAIMED;
    onLine = in.advance();
    if (onLine) {
      lastNumber = line.number;
      if (line.unended && rules.strictness() != Strictness.LENIENT) {
        refuseIfEndless();
      }
    }
  }

  private void refuseIfEndless() {
    String doubt = in.doubt();
    if (doubt != null) {
      refuse(doubt + " (--lenient makes this a warning)");
    }
  }

  /** Ends the lines before the first. */
  private void refuse(String message) {
    refusal = new Fault(new Diagnostic(1, 1, message)).structural();
    onLine = false;
  }

  /** After the last line: the fault that has ended the lines, if one has. */
  @Nullable Fault stop() {
    return refusal != null ? refusal : in.stop();
  }

  void forgetClaim() {
    claimedUnder = UNCLAIMED;
  }

  /** The claim on the line, while the innermost open block is of this level. */
  int claim(int innermost) {
    if (claimedUnder != innermost) {
      claim = claims.of(line, innermost);
      claimedUnder = innermost;
    }
    return claim;
  }

  /** Whether the line, if nothing claims it, could go on with any record, or one of this level. */
  boolean mayLieInside(Level level) {
    boolean fits = until[level.number] != null;
    for (LineMatcher matcher : continued) {
      fits |= matcher != null && line.fits(matcher);
    }
    return fits;
  }

  boolean fitsUntil(Level level) {
    LineMatcher ending = until[level.number];
    return ending != null && line.fits(ending);
  }

  /**
   * Gives a reader the record that starts on this line, whose {@code match} has just fitted. Says
   * whether that has moved on from the record: otherwise the line is only lent.
   */
  boolean gather(RecordReader reader) {
    if (tracer != null) {
      tracer.begin(reader);
    }
    if ((lending >>> reader.level.number & 1) != 0) {
      reader.lend(line);
      return false;
    }
    reader.begin(line);
    try {
      gatherParts(reader);
    } catch (Fault broken) {
      reader.breakOff(broken);
    }
    return true;
  }

  private void gatherParts(RecordReader reader) throws Fault {
    int last = reader.level.cuts.size() - 1;
    for (int part = 0; part <= last; part++) {
      LineMatcher match = part == 0 ? null : reader.matcher(part);
      if (!onLine || (match != null && !line.fits(match))) {
        throw unexpected("line " + (part + 1) + " of " + wordsFor(reader), match);
      }
      reader.addOwn(line);
      gatherJoined(reader, part == last);
      reader.endPart();
    }
  }

  /**
   * From a cut's own line, takes those that a quote, {@code until} or {@code continued} joins to
   * it.
   */
  private void gatherJoined(RecordReader reader, boolean isLast) throws Fault {
    Level level = reader.level;
    LineMatcher ending = isLast ? until[level.number] : null;
    LineMatcher going = isLast ? continued[level.number] : null;
    int innermost = level.isHeader() ? level.number : tree.parents[level.number];
    while (true) {
      boolean inQuote = reader.endsInQuote();
      boolean owed = inQuote || (ending != null && !line.fits(ending));
      advance();
      if (!owed
          && !(onLine && going != null && claim(innermost) == Claims.NONE && line.fits(going))) {
        return;
      } else if (onLine) {
        reader.addJoined(line, inQuote, lastNumber);
      } else if (inQuote) {
        throw unexpected("a quote to close the one in " + wordsFor(reader), null);
      } else if (stop() == null && fitsEmptyLine(ending)) {
        reader.addJoined(null, false, lastNumber);
        return;
      } else {
        throw unexpected("a line that fits the 'until' of " + wordsFor(reader), null);
      }
    }
  }

  private boolean fitsEmptyLine(@Nullable LineMatcher matcher) {
    return matcher != null && matcher.fits(line.bytes, 0, 0);
  }

  private static String wordsFor(RecordReader reader) {
    return "the '" + reader.level.name + "' of line " + reader.text.firstLine;
  }

  /**
   * On a blank line that starts a record of this level: if the file would end inside that record,
   * and has only blank lines left, passes them and says so.
   */
  boolean skipBlankTail(Level level) {
    LineMatcher ending = until[level.number];
    if (level.cuts.size() == 1 && ending == null) {
      return false;
    }
    long offset = line.offset;
    long number = line.number;
    in.hold(offset);
    // A tracer must not hear of lines that may be read again.
    LineTracer paused = tracer;
    tracer = null;
    boolean completes = false;
    int lines = 0;
    for (;
        onLine && line.isBlank() && !completes && line.offset - offset <= TextLine.MAX_BYTES;
        advance()) {
      completes = ++lines >= level.cuts.size() && (ending == null || line.fits(ending));
    }
    boolean isTail =
        !onLine && !completes && !(lines >= level.cuts.size() && fitsEmptyLine(ending));
    if (!isTail) {
      seek(offset, number, Long.MAX_VALUE);
    }
    in.release();
    tracer = paused;
    if (isTail && tracer != null) {
      tracer.passBlankTail(number);
    }
    return isTail;
  }

  /**
   * The fault at this line, or after the last one. It points to where a pattern, if any, stopped.
   */
  Fault unexpected(String what, @Nullable LineMatcher pattern) {
    return unexpectedAt(
        onLine && pattern != null ? pattern.reach(line.bytes, line.start, line.end) : line.start,
        what);
  }

  /** The same from an index of the line's bytes on. */
  Fault unexpectedAt(int index, String what) {
    if (!onLine) {
      Fault stop = stop();
      return stop != null
          ? stop
          : fault(1, "expected " + what + ", found the end of the file; it may be cut short");
    }
    String nothing = line.start == line.end ? "an empty line" : "the end of the line";
    String found = index == line.end ? nothing : Quote.of(line.bytes, index, line.end);
    boolean invalid = Scan.indexOfBadUtf8(line.bytes, line.start, line.end) >= 0;
    String cause =
        invalid ? "; the line is not valid in the charset: " + Reading.OTHER_CHARSET : "";
    return fault(
        Scan.countCharacters(line.bytes, line.start, index) + 1,
        "expected " + what + ", found " + found + cause);
  }

  /** A fault of structure in this line, or in the last one. */
  Fault fault(int column, String message) {
    return new Fault(new Diagnostic(lastNumber, column, Quote.escape(message))).structural();
  }
}
