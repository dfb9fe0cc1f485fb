package dev.casebeam.internal.solve;

import dev.casebeam.internal.declared.DeclaredProblem;
import dev.casebeam.internal.output.Form;
import dev.casebeam.internal.parse.BlockOutcome;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.read.InputText;
import dev.casebeam.internal.read.Surveyor;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into blocks for threads to answer at once. Where each starts is guessed, which reads
 * almost nothing. If guesses fail too often, it is found by skimming the block before.
 */
final class BlockQueue {
  /** Beyond one wrong guess in so many, skimming is quicker. */
  private static final int BLOCKS_PER_MISS = 8;

  /**
   * @param block of whose end only the offset counts
   * @param guessed whether the block's start is a guess
   * @param before all blocks before this one, once they are answered
   * @param after the same with this one
   */
  record Entry(
      Block block,
      boolean guessed,
      CompletableFuture<SolvedBlock> before,
      CompletableFuture<SolvedBlock> after) {}

  private final InputText text;
  private final Cores cores;
  private final AtomicInteger spareMisses;
  private boolean guessing;
  private int taken;
  private @Nullable Checkpoint nextStart;
  private boolean nextIsGuessed;

  /** Whether the next block starts wherever the last is found to end. */
  private boolean awaitsTruth;

  private CompletableFuture<SolvedBlock> last;

  /** The furthest checkpoint that is known to be true; null once the file's answers have ended. */
  private volatile @Nullable Checkpoint confirmed;

  /** How many bytes the answers up to there fill. */
  private volatile long written;

  BlockQueue(Block whole, Cores cores, String part) {
    text = whole.text();
    this.cores = cores;
    // A solver's rows hold the numbers that a guess lacks. A declared format's driver knows its
    // own.
    guessing =
        text.input().destination().form().format() == Form.Format.TEXT
            || text.input().problem() instanceof DeclaredProblem;
    // The end of one long case misleads every thread.
    spareMisses = new AtomicInteger(2 * cores.count);
    nextStart = whole.start();
    confirmed = whole.start();
    BlockOutcome nothing = new BlockOutcome(0, 0, List.of(), null, whole.start());
    SolvedBlock empty = SolvedBlock.withoutParts(whole, nothing).withParts(List.of(part));
    last = CompletableFuture.completedFuture(empty);
  }

  /** Null if there is no more to do. */
  synchronized @Nullable Entry take(Surveyor surveyor) throws IOException {
    if (guessing && spareMisses.get() + taken / BLOCKS_PER_MISS < 0) {
      guessing = false;
      awaitsTruth = true;
    }
    if (awaitsTruth) {
      nextIsGuessed = false;
      SolvedBlock solved = last.join();
      nextStart = solved.endsFile() ? null : solved.outcome().end();
    }
    Checkpoint start = nextStart;
    Checkpoint known = confirmed;
    if (start == null || known == null || last.isCompletedExceptionally()) {
      return null;
    }
    boolean guessed = nextIsGuessed;
    int size = cores.blockSizeFor(known.offset(), written);
    long end = start.offset() + size;
    nextIsGuessed = guessing && taken > 0;
    try {
      if (nextIsGuessed) {
        Checkpoint latest =
            known.headerOffset() >= start.headerOffset() && known.caseNumber() > 0 ? known : start;
        boolean inLongCase = known.offset() - latest.headerOffset() > 2L * size;
        nextStart = surveyor.guess(end, inLongCase ? 0 : size, latest);
      } else {
        nextStart = surveyor.skim(start, end);
      }
    } catch (TextWindow.OutOfReach e) {
      nextStart = null;
    }
    awaitsTruth = nextStart == null;
    if (awaitsTruth) {
      noteMiss();
    }
    Block block = new Block(text, taken++, start, awaitsTruth ? Checkpoint.start(end) : nextStart);
    Entry entry = new Entry(block, guessed, last, new CompletableFuture<>());
    last = entry.after();
    return entry;
  }

  void noteMiss() {
    spareMisses.decrementAndGet();
  }

  /** Lets the next block go on. */
  void finish(Entry entry, SolvedBlock all) {
    confirmed = all.endsFile() ? null : all.outcome().end();
    written = all.body().bytes();
    entry.after().complete(all);
  }

  /** Once no thread is at work. */
  synchronized SolvedBlock all() {
    return last.join();
  }
}
