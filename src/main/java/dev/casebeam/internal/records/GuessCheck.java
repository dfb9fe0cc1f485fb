package dev.casebeam.internal.records;

import dev.casebeam.internal.declared.Field;
import dev.casebeam.internal.declared.FieldType;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Checkpoint.Block;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.parse.Totals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a split that was read from a guessed start has the rows that it should have. */
final class GuessCheck {
  private final RecordFramer framer;
  private final boolean writesLines;

  /** The levels in whose blocks a column needs the number of a record. */
  private final Set<Integer> indexedIn = new HashSet<>();

  GuessCheck(Reading reading, RecordFramer framer) {
    this.framer = framer;
    writesLines = !RecordFramer.writtenFields(reading, FieldType.LINE).isEmpty();
    Set<Field> indexes = RecordFramer.writtenFields(reading, FieldType.INDEX);
    for (Level level : framer.tree.levels) {
      if (level.each() == null
          && Stream.concat(level.fields().stream(), level.trailerFields().stream())
              .anyMatch(indexes::contains)) {
        indexedIn.add(framer.tree.parents[level.number]);
      }
    }
  }

  /** As {@link Driver#confirm}. */
  @Nullable SplitOutcome confirm(SplitOutcome guessed, Checkpoint guess, Checkpoint truth) {
    Checkpoint reached = guessed.end();
    Checkpoint end = reached == null ? null : framer.confirm(guess, reached, truth);
    if (end == null || !givesSameRows(guess, truth)) {
      return null;
    }
    Totals totals = guessed.totals().shifted(truth.position().line() - guess.position().line());
    return new SplitOutcome(
        guessed.cases(), guessed.queries(), guessed.rows(), List.of(), null, end, totals);
  }

  /** For a guess that has led to the same records as the truth would have. */
  private boolean givesSameRows(Checkpoint guess, Checkpoint truth) {
    boolean same = !writesLines || guess.position().equals(truth.position());
    for (int depth = 0; depth < truth.blocks().size(); depth++) {
      Block guessed = guess.blocks().get(depth);
      Block known = truth.blocks().get(depth);
      boolean sameNumbers =
          guessed.records() == known.records() && guessed.byName().equals(known.byName());
      same &=
          guessed.start() == known.start()
              && guessed.end() == known.end()
              && (!writesLines || guessed.line() == known.line())
              && (sameNumbers || !indexedIn.contains(known.level()));
    }
    return same;
  }
}
