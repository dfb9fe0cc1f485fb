package dev.casebeam.internal.records;

import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.declared.Total;
import java.util.List;
import java.util.stream.Stream;

/** How closely a {@link RecordFramer} reads. */
enum Scrutiny {
  /** Only what tells where records and blocks end. */
  SKIM,
  /** Also all that could show a fault of structure, such as a wrong sum. */
  STRUCTURE,
  /** Every field. */
  FIELDS;

  /** Those of the levels whose records' fields are read, as bits. Headers have their own rule. */
  long levelsRead(List<Level> levels) {
    return switch (this) {
      case SKIM -> 0;
      case STRUCTURE -> Tree.bitsOf(bearingOnStructure(levels));
      case FIELDS -> Tree.bitsOf(levels.stream());
    };
  }

  private static Stream<Level> bearingOnStructure(List<Level> levels) {
    // A bad field in any record excuses its block from a sum.
    boolean hasSums =
        levels.stream()
            .flatMap(level -> level.totals().stream())
            .anyMatch(total -> total.measure() == Total.Measure.SUM);
    return levels.stream()
        .filter(level -> hasSums || level.mayTakeHeader() || !level.children.isEmpty());
  }
}
