package dev.casebeam.internal.solve;

import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.read.Attempts;
import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.read.Unpacker;
import dev.casebeam.internal.steps.Counters;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.steps.Step;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.commons.io.function.IOSupplier;

/** The second stage: turns blocks into parts, or into elements. */
public final class SolveStage {
  private SolveStage() {}

  /** Answers each block into a part, or only checks it if its answers go nowhere. */
  public static Flow<SolvedBlock> toParts(Flow<Block> blocks) {
    return unpacked(blocks)
        .spread("Blocks", Block::key)
        .then("Solve", SolveStage::solve, SolvedBlock.class);
  }

  /** Gives the elements of each block at once, before its file is known to be good. */
  public static <T> Flow.Branches<SolvedBlock, T> toElements(
      Flow<Block> blocks, Emitter.Reader<T> reader, Coder<T> coder) {
    Step.Emitting<Block, SolvedBlock, T> emit =
        (block, run, out) -> SolvedBlock.withoutParts(block, Emitter.emit(block, reader, run, out));
    return unpacked(blocks)
        .spreadBulky("Blocks", Block::key)
        .emit("Emit", emit, SolvedBlock.class, coder);
  }

  private static Flow<Block> unpacked(Flow<Block> blocks) {
    return blocks.thenEach("Unpack", SolveStage::unpack, Block.class);
  }

  /** Copies and divides a file that can only be read from its start. */
  public static List<Block> unpack(Block block, RunScope run) throws IOException {
    IOSupplier<List<Block>> unpack = () -> Unpacker.blocks(block, run.store());
    List<Block> blocks =
        Attempts.resultOf(run, block.input(), unpack, failed -> List.of(block.of(failed)));
    run.found(blocks.stream().mapToLong(Block::size).sum() - block.size());
    Counters.BLOCKS.add(blocks.size() - 1);
    return blocks;
  }

  public static SolvedBlock solve(Block block, RunScope run) throws IOException {
    SolvedBlock solved = SolvedBlock.attempt(block, run, () -> answer(block, run));
    Counters.SOLVED_BYTES.add(block.size());
    return solved;
  }

  private static SolvedBlock answer(Block block, RunScope run) throws IOException {
    if (InPlaceWriter.suits(block, run)) {
      return HeadStart.writerOf(block, run).solve();
    }
    Store store = run.store();
    try (TextSource source = block.text().open(store)) {
      Driver driver = block.text().driver(source);
      SolvedBlock solved =
          Parts.write(block.input(), store, out -> BlockWriter.solve(block, driver, store, out));
      run.bytesSolved.add(block.size());
      return solved;
    }
  }
}
