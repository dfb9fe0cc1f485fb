package dev.casebeam.internal.solve;

import dev.casebeam.internal.output.Body;
import dev.casebeam.internal.parse.BlockOutcome;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.read.Attempts;
import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.InputText;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.StoredText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/**
 * A block that has been answered, or several in a row.
 *
 * @param parts hold the answers, if those are kept
 * @param body what the output's tail must know of those
 * @param rejectsFiles hold one {@link Reject} on each of {@code rejected} lines
 */
public record SolvedBlock(
    Block block,
    BlockOutcome outcome,
    List<String> parts,
    Body body,
    long rejected,
    List<String> rejectsFiles) {
  static final BlockOutcome UNREAD = new BlockOutcome(0, 0, List.of(), null, null);

  public static SolvedBlock withoutParts(Block block, BlockOutcome outcome) {
    return new SolvedBlock(block, outcome, List.of(), Body.EMPTY, 0, List.of());
  }

  /** Ends a file, which has failed in this block or before. */
  public static SolvedBlock failed(Block block) {
    return withoutParts(block, UNREAD);
  }

  /** What {@code work} makes of a block, unless its file fails. */
  public static SolvedBlock attempt(Block block, RunScope run, IOSupplier<SolvedBlock> work)
      throws IOException {
    return Attempts.resultOf(run, block.input(), work, input -> failed(block.of(input)));
  }

  public Input input() {
    return block.input();
  }

  /**
   * Whether the file's answers end here: at its end, a fault or a failure, or past the rejects
   * allowed.
   */
  public boolean endsFile() {
    return outcome.end() == null || hasTooManyRejects();
  }

  public boolean hasTooManyRejects() {
    return isTooMany(rejected);
  }

  private boolean isTooMany(long rejects) {
    return rejects > Math.max(input().settings().maxRejects(), 0);
  }

  public SolvedBlock withParts(List<String> written) {
    return new SolvedBlock(block, outcome, written, body, rejected, rejectsFiles);
  }

  public SolvedBlock withBody(Body written) {
    return new SolvedBlock(block, outcome, parts, written, rejected, rejectsFiles);
  }

  public static List<SolvedBlock> inOrder(List<SolvedBlock> shuffled) {
    return Flow.inOrder(shuffled, one -> one.block.index());
  }

  SolvedBlock withOutcome(BlockOutcome other) {
    return new SolvedBlock(block, other, parts, body, rejected, rejectsFiles);
  }

  /** This block, which starts its file, and the next as one, with this one's parts. */
  SolvedBlock then(SolvedBlock next) {
    long allRejected = rejected + next.rejected;
    // The reject too many comes before any failure of its block.
    InputText text = (isTooMany(allRejected) ? block : next.block).text();
    return new SolvedBlock(
        new Block(text, 0, block.start(), next.outcome.end()),
        outcome.then(next.outcome),
        parts,
        body.then(next.body),
        allRejected,
        next.rejectsFiles.isEmpty()
            ? rejectsFiles
            : Stream.concat(rejectsFiles.stream(), next.rejectsFiles.stream()).toList());
  }

  /** Blocks in order, as one, up to the last that counts. Each must end where the next begins. */
  public static SolvedBlock join(List<SolvedBlock> blocks) throws IOException {
    SolvedBlock first = blocks.get(0);
    List<String> parts = new ArrayList<>(first.parts);
    SolvedBlock joined = null;
    Checkpoint reached = Block.whole(first.block.text()).start();
    for (SolvedBlock next : blocks) {
      if (!next.block.start().equals(reached)) {
        break;
      }
      reached = next.outcome.end();
      boolean readThrough = next.outcome.fault() == null && next.input().failure() == null;
      if (readThrough && !Objects.equals(reached, next.block.end())) {
        throw new StoredText.Changed(next.input().name());
      }
      parts.addAll(joined != null && next.body.bytes() > 0 ? next.parts : List.of());
      joined = joined == null ? next : joined.then(next);
      if (joined.endsFile()) {
        return joined.withParts(parts);
      }
    }
    throw new IllegalStateException(
        "a block of " + first.input().name() + " is missing; all of a file's must be solved");
  }
}
