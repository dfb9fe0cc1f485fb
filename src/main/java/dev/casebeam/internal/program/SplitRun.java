package dev.casebeam.internal.program;

import dev.casebeam.internal.parse.Piece;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.solve.SolvedSplit;
import dev.casebeam.internal.steps.Counters;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.output.ProxyOutputStream;

/** Cuts one split's piece and runs the program on it, and keeps the run's progress meanwhile. */
final class SplitRun {
  private final Split split;
  private final RunScope run;

  /** How much of the split does not count as solved yet. */
  private long bytesLeft;

  private SplitRun(Split split, RunScope run) {
    this.split = split;
    this.run = run;
    bytesLeft = split.size();
  }

  /** Does a split's work, until this worker knows that an earlier split of its file has failed. */
  static SolvedSplit attempt(Split split, RunScope run, IOFunction<SplitRun, SolvedSplit> work)
      throws IOException {
    ProgramHost host = ProgramHost.of(run);
    SplitRun own = new SplitRun(split, run);
    SolvedSplit solved = SolvedSplit.attempt(host.unlessInVain(split), run, () -> work.apply(own));
    if (solved.input().failure() != null) {
      host.noteFailure(solved.split());
      // A program that was killed for an earlier split's failure is not to blame.
      solved = SolvedSplit.failed(host.unlessInVain(solved.split()));
    }
    own.advance(split.size());
    Counters.SOLVED_BYTES.add(split.size());
    return solved;
  }

  /** Gives {@code taker} the split's piece, if it has one, with what runs the program on it. */
  SplitOutcome cutAndRun(IOBiConsumer<Piece, Store.Content> taker) throws IOException {
    try (TextSource text = split.text().open(run.store())) {
      PieceCutter cutter = split.text().cutter(text);
      SplitOutcome outcome = cutter.walk(split.start(), split.endOffset(), Long.MAX_VALUE);
      Piece piece =
          outcome.fault() == null
              ? cutter.piece(ProgramHost.of(run).trailersOf(split.input()))
              : null;
      if (piece != null) {
        Store.Content fed = in -> piece.writeTo(text, advancing(in));
        taker.accept(piece, out -> PieceProcess.run(split, piece.line(), fed, run, out));
      }
      return outcome;
    }
  }

  /** A piece may take long, so it counts as solved as far as the program has read it. */
  private OutputStream advancing(OutputStream programInput) {
    return new ProxyOutputStream(programInput) {
      @Override
      protected void afterWrite(int bytes) {
        advance(bytes);
      }
    };
  }

  private void advance(long bytes) {
    long step = Math.min(bytes, bytesLeft);
    bytesLeft -= step;
    run.bytesSolved.add(step);
  }
}
