package dev.casebeam.internal.program;

import dev.casebeam.internal.read.Inspection;
import dev.casebeam.internal.read.Split;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins neighbouring splits for threads that take them in order, since a process may be slow to
 * start. Each piece gets a share of the text that is left in the whole run. So the first are large,
 * and the last are small enough for the threads to end together.
 */
final class PieceSchedule {
  /** A piece holds up the run only if its cases are this many times as slow as those after it. */
  private static final int SHARES_PER_THREAD = 4;

  private PieceSchedule() {}

  /** Takes and gives each file's splits in a row, in their order. */
  static List<Split> joined(List<Split> splits, int threads) {
    long left = splits.stream().mapToLong(Split::size).sum();
    List<Split> joined = new ArrayList<>();
    int index = 0;
    for (int next = 0; next < splits.size(); ) {
      long share = left / ((long) threads * SHARES_PER_THREAD);
      Split first = splits.get(next++);
      index = first.index() == 0 ? 0 : index + 1;
      Split piece = first.upTo(first, index);
      while (piece.size() < share
          && piece.end() != null
          && piece.size() + splits.get(next).size() <= Inspection.USUAL_SPLIT_SIZE) {
        piece = first.upTo(splits.get(next++), index);
      }
      joined.add(piece);
      left -= piece.size();
    }
    return joined;
  }
}
