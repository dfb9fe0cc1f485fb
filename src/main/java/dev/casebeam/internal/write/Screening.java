package dev.casebeam.internal.write;

import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.solve.Emitter;
import dev.casebeam.internal.solve.SolveStage;
import dev.casebeam.internal.solve.SolvedBlock;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.StoredText;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;

/**
 * Gives the elements of those files that are good, and of no others. That takes two passes, since a
 * file's last line can spoil it.
 */
public final class Screening {
  private Screening() {}

  /**
   * @param good whether the block's whole file is
   */
  record Screened(SolvedBlock solved, boolean good) {}

  public static <T> Flow.Branches<SolvedBlock, T> elementsOfGoodFiles(
      Flow<Block> blocks, Emitter.Reader<T> reader, Coder<T> coder) {
    return SolveStage.toParts(blocks)
        .group("ChecksByFile", part -> part.input().key())
        .thenEach("Screen", Screening::screen, Screened.class)
        .spreadBulky("ScreenedBlocks", screened -> screened.solved().block().key())
        .emit("Emit", (block, run, out) -> emit(block, reader, run, out), SolvedBlock.class, coder);
  }

  private static List<Screened> screen(List<SolvedBlock> blocks, RunScope run) throws IOException {
    FileOutcome file = FileOutcome.of(blocks, run);
    if (file.failure() == null) {
      return blocks.stream().map(block -> new Screened(block, file.fault() == null)).toList();
    }
    // The commit must hear of it: its own check might pass, with no elements given.
    Block failed = Block.whole(blocks.get(0).block().text().of(file.input()));
    return List.of(new Screened(SolvedBlock.failed(failed), false));
  }

  private static <T> SolvedBlock emit(
      Screened screened, Emitter.Reader<T> reader, RunScope run, Consumer<T> out)
      throws IOException {
    SolvedBlock checked = screened.solved();
    if (screened.good()
        && !Emitter.emit(checked.block(), reader, run, out).equals(checked.outcome())) {
      throw new StoredText.Changed(checked.input().name());
    }
    return checked;
  }
}
