package dev.casebeam.internal.read;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.BlockOutcome;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Driver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a file that can be answered on its own: many small cases, or part of a large one.
 *
 * @param index its place in the file, from 0
 * @param end the next block's start; null in the last block
 */
public record Block(InputText text, int index, Checkpoint start, @Nullable Checkpoint end) {
  public static Block whole(InputText text) {
    return new Block(text, 0, Checkpoint.start(text.ranges().textStart()), null);
  }

  /** One block for each of the checkpoints, which are in order. */
  static List<Block> allFrom(InputText text, List<Checkpoint> starts) {
    List<Block> blocks = new ArrayList<>();
    for (Checkpoint start : starts) {
      int next = blocks.size() + 1;
      blocks.add(
          new Block(
              text.from(start), next - 1, start, next < starts.size() ? starts.get(next) : null));
    }
    return blocks;
  }

  public Input input() {
    return text.input();
  }

  /** This block of the same text, whose input has failed or has another destination. */
  public Block of(Input other) {
    return new Block(text.of(other), index, start, end);
  }

  public BlockOutcome read(Driver driver, AnswerListener listener) throws IOException {
    return driver.run(start, endOffset(), listener);
  }

  /** The same for all elements that come of this block, and for no others. */
  public String key() {
    return text.input().key() + ":" + index;
  }

  /** How many bytes of text the block has. */
  public long size() {
    return Math.min(endOffset(), text.ranges().textEnd()) - start.offset();
  }

  public long endOffset() {
    return end == null ? Long.MAX_VALUE : end.offset();
  }
}
