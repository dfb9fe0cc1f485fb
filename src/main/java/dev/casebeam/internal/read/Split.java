package dev.casebeam.internal.read;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.SplitOutcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a file that can be answered on its own: many small cases, or part of a large one.
 *
 * @param index its place in the file, from 0
 * @param end the next split's start; null in the last split
 */
public record Split(InputText text, int index, Checkpoint start, @Nullable Checkpoint end) {
  public static Split whole(InputText text) {
    return new Split(text, 0, Checkpoint.start(text.ranges().textStart()), null);
  }

  /** One split for each of the checkpoints, which are in order. */
  static List<Split> allFrom(InputText text, List<Checkpoint> starts) {
    List<Split> splits = new ArrayList<>();
    for (Checkpoint start : starts) {
      int next = splits.size() + 1;
      splits.add(
          new Split(
              text.from(start), next - 1, start, next < starts.size() ? starts.get(next) : null));
    }
    return splits;
  }

  public Input input() {
    return text.input();
  }

  /** This split of the same text, whose input has failed or has another destination. */
  public Split of(Input other) {
    return new Split(text.of(other), index, start, end);
  }

  /** This split and those after it up to {@code last} as one, with a new place in the file. */
  public Split upTo(Split last, int newIndex) {
    return new Split(text, newIndex, start, last.end);
  }

  public SplitOutcome read(Driver driver, AnswerListener listener) throws IOException {
    return driver.run(start, endOffset(), listener);
  }

  /** The same for all elements that come of this split, and for no others. */
  public String key() {
    return text.input().key() + ":" + index;
  }

  /** How many bytes of text the split has. */
  public long size() {
    return Math.min(endOffset(), text.ranges().textEnd()) - start.offset();
  }

  public long endOffset() {
    return end == null ? Long.MAX_VALUE : end.offset();
  }
}
