package dev.casebeam.internal.write;

import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.solve.SolvedBlock;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Parallel;
import java.io.IOException;
import java.util.List;

/**
 * What came of one file of a user's pipeline.
 *
 * @param blocks of a parsed file, for an ordered write of its batches
 */
public record FileVerdict(FileOutcome file, List<SolvedBlock> blocks) {
  public static FileVerdict commit(List<SolvedBlock> parts, RunScope run) throws IOException {
    return new FileVerdict(WriteStage.commit(parts, run), List.of());
  }

  /** Checks the blocks of any number of files. */
  public static List<FileVerdict> checkAll(List<SolvedBlock> all, RunScope run) throws IOException {
    return Parallel.map(
        Flow.groups(all, block -> block.input().key()),
        blocks -> new FileVerdict(FileOutcome.of(blocks, run), SolvedBlock.inOrder(blocks)));
  }

  public Input input() {
    return file.input();
  }
}
