package dev.casebeam.internal.records;

import dev.casebeam.internal.declared.Declaration;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.lines.TextLine;
import dev.casebeam.internal.text.Position;
import dev.casebeam.problem.Fault;
import java.util.stream.Stream;
import org.checkerframework.checker.nullness.qual.Nullable;

/** Guesses where a record starts in the middle of a text, and which blocks are open there. */
final class Entering {
  /** So many records must follow a line before it is guessed to start one of several lines. */
  private static final int TRIAL_RECORDS = 4;

  /** Each trial may read far, so a text that misleads them all is left to a skim. */
  private static final int MAX_TRIALS = 64;

  private final RecordFramer framer;
  private final LineWalk walk;

  /** The level that a line which no pattern claims most likely has. */
  private final @Nullable Level withoutMatch;

  Entering(RecordFramer framer, Declaration declared) {
    this.framer = framer;
    walk = framer.walk;
    withoutMatch =
        Stream.concat(declared.defaultTable.levels.stream(), declared.levels.stream())
            .filter(level -> level.match() == null && !level.isHeader())
            .findFirst()
            .orElse(null);
  }

  /** As {@link Framing#enter}. */
  boolean enter(long start, long end) throws Fault {
    // No record is longer, so a search that has come so far would probably read the whole text.
    long last = Math.min(end, start + TextLine.MAX_BYTES);
    int trials = 0;
    boolean afterRecord = false;
    for (walk.enter(start, end); walk.onLine && walk.line.offset < last; walk.advance()) {
      Level level = likelyLevel(afterRecord);
      afterRecord = endsRecords(afterRecord);
      if (level != null) {
        Position here = new Position(walk.line.offset, walk.line.number, 1);
        if (startsRecords(level, here)) {
          framer.resumeUnder(level.above, here);
          return true;
        } else if (++trials == MAX_TRIALS) {
          return false;
        }
        walk.seek(here.offset(), here.line(), Long.MAX_VALUE);
      }
    }
    return false;
  }

  private @Nullable Level likelyLevel(boolean afterRecord) {
    int claim = walk.claims.firstOf(framer.tree.leaves, walk.line);
    if (claim != Claims.NONE) {
      return framer.tree.levels[claim];
    }
    boolean isFree =
        withoutMatch != null
            && walk.claim(framer.tree.parents[withoutMatch.number]) == Claims.NONE
            && !walk.claims.isNobodys(walk.line)
            && (afterRecord || !walk.mayLieInside(withoutMatch));
    return isFree ? withoutMatch : null;
  }

  /** Whether no record of the level without a pattern is open after this line. */
  private boolean endsRecords(boolean afterRecord) {
    if (withoutMatch == null) {
      return false;
    }
    return walk.fitsUntil(withoutMatch)
        || (walk.claims.isNobodys(walk.line) && (afterRecord || !walk.mayLieInside(withoutMatch)));
  }

  /** A later line of a record may look like its first, but then the next ones seldom fit. */
  private boolean startsRecords(Level level, Position here) {
    try {
      framer.resumeUnder(level.above, here);
      if (!framer.atQuery() || walk.line.offset != here.offset()) {
        return false;
      }
      for (int i = 0; i < TRIAL_RECORDS && framer.atQuery() && level.cuts.size() > 1; i++) {
        framer.skipQueries(1, Long.MAX_VALUE);
      }
      return !framer.atItem() || framer.atQuery() || framer.isClaimed();
    } catch (Fault fault) {
      return false;
    }
  }
}
