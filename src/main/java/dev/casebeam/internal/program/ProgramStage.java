package dev.casebeam.internal.program;

import dev.casebeam.internal.bytes.ByteSink;
import dev.casebeam.internal.grammars.UserProgram;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Piece;
import dev.casebeam.internal.parse.ProblemException;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.program.Renumbering.Numbers;
import dev.casebeam.internal.read.Attempts;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.ReadStage;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.solve.Parts;
import dev.casebeam.internal.solve.SolveStage;
import dev.casebeam.internal.solve.SolvedSplit;
import dev.casebeam.internal.solve.SplitWriter;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.BulkOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/**
 * The second stage where a user's program is the solver: turns splits into parts.
 *
 * <pre>
 * Unpack => Check => Run                             without numbers to continue
 * Unpack => Check => Run => AddUp => Renumber        with them
 * </pre>
 */
public final class ProgramStage {
  private static final String NOT_CONSECUTIVE =
      "--renumber needs numbers that go up by one, from the same start in every piece, and those of the piece that starts here do not";

  private ProgramStage() {}

  /**
   * A split whose output waits in a file until the numbers before it are known.
   *
   * @param file empty if the split has no output
   * @param line where its piece starts
   * @param first whether no piece comes before it
   * @param numbers its own at first, and after {@link #addUp} those before it
   */
  record HeldOutput(SolvedSplit solved, String file, long line, boolean first, Numbers numbers) {
    static HeldOutput without(SolvedSplit solved) {
      return new HeldOutput(solved, "", 0, false, Numbers.NONE);
    }
  }

  public static Flow<SolvedSplit> toParts(Flow<Split> splits, UserProgram program) {
    Flow<Split> checked =
        splits
            .thenEach("Unpack", SolveStage::unpack, Split.class)
            .group("SplitsByFile", ReadStage.<Split>byFile(split -> split))
            .thenEach("Check", ProgramStage::check, Split.class)
            .scheduled(PieceSchedule::joined)
            .spread("Pieces", Split::key);
    if (program.numbered().isEmpty()) {
      return checked.then("Run", ProgramStage::answer, SolvedSplit.class);
    }
    return checked
        .then("Run", ProgramStage::answerAndHold, HeldOutput.class)
        .group("OutputsByFile", ReadStage.<HeldOutput>byFile(output -> output.solved().split()))
        .thenEach("AddUp", (outputs, run) -> addUp(outputs), HeldOutput.class)
        .spread("Outputs", output -> output.solved().split().key())
        .then("Renumber", ProgramStage::renumber, SolvedSplit.class);
  }

  /** Passes a file's splits on, marked as failed unless its first cases are independent. */
  static List<Split> check(List<Split> shuffled, RunScope run) throws IOException {
    List<Split> splits = Flow.inOrder(shuffled, Split::index);
    Split first = splits.get(0);
    IOSupplier<List<Split>> check =
        () -> {
          IndependenceCheck.check(first, run);
          return splits;
        };
    return Attempts.resultOf(
        run,
        first.input(),
        check,
        failed -> splits.stream().map(split -> split.of(failed)).toList());
  }

  static SolvedSplit answer(Split split, RunScope run) throws IOException {
    return SplitRun.attempt(
        split, run, own -> writePart(split, run, out -> own.cutAndRun(joiningTo(out, split))));
  }

  private static IOBiConsumer<Piece, Store.Content> joiningTo(OutputStream out, Split split) {
    return (piece, output) ->
        OutputJoiner.write(split.input().program(), piece.isFirst(), Numbers.NONE, output, out);
  }

  static HeldOutput answerAndHold(Split split, RunScope run) throws IOException {
    List<HeldOutput> kept = new ArrayList<>();
    IOBiConsumer<Piece, Store.Content> keeper =
        (piece, output) -> kept.add(keep(split, piece, output, run));
    SolvedSplit solved =
        SplitRun.attempt(split, run, own -> SolvedSplit.withoutParts(split, own.cutAndRun(keeper)));
    if (kept.isEmpty() || solved.input().failure() != null) {
      return HeldOutput.without(solved);
    }
    HeldOutput last = kept.get(kept.size() - 1);
    return new HeldOutput(solved, last.file(), last.line(), last.first(), last.numbers());
  }

  /** Writes a piece's output to a file as it is, and notes its numbers. */
  private static HeldOutput keep(Split split, Piece piece, Store.Content output, RunScope run)
      throws IOException {
    String file = split.input().workFolder().newFile("output-");
    try (OutputStream out = run.store().write(file)) {
      Numbers own = OutputJoiner.write(split.input().program(), true, Numbers.NONE, output, out);
      return new HeldOutput(SolvedSplit.failed(split), file, piece.line(), piece.isFirst(), own);
    }
  }

  /** Tells each of a file's outputs the numbers that come before it. */
  static List<HeldOutput> addUp(List<HeldOutput> shuffled) throws IOException {
    List<HeldOutput> outputs = new ArrayList<>();
    Numbers before = Numbers.NONE;
    for (HeldOutput output : Flow.inOrder(shuffled, one -> one.solved().split().index())) {
      Numbers after = before.then(output.numbers());
      if (after.consecutive()) {
        outputs.add(
            new HeldOutput(output.solved(), output.file(), output.line(), output.first(), before));
      } else {
        Split split = output.solved().split();
        Input failed =
            Attempts.giveUp(split.input(), ProblemException.at(output.line(), NOT_CONSECUTIVE));
        outputs.add(HeldOutput.without(SolvedSplit.failed(split.of(failed))));
      }
      before = after;
    }
    return outputs;
  }

  static SolvedSplit renumber(HeldOutput output, RunScope run) throws IOException {
    Split split = output.solved().split();
    IOFunction<OutputStream, SplitOutcome> answers =
        out -> {
          if (!output.file().isEmpty()) {
            Store.Content kept = to -> run.store().concatenate(List.of(output.file()), to);
            OutputJoiner.write(
                split.input().program(), output.first(), output.numbers(), kept, out);
          }
          return output.solved().outcome();
        };
    return SolvedSplit.attempt(split, run, () -> writePart(split, run, answers));
  }

  private static SolvedSplit writePart(
      Split split, RunScope run, IOFunction<OutputStream, SplitOutcome> answers)
      throws IOException {
    Driver driver = (start, end, to) -> answers.apply(streamTo(to.answers()));
    return Parts.write(
        split.input(), run.store(), outs -> SplitWriter.solve(split, driver, run.store(), outs));
  }

  private static OutputStream streamTo(ByteSink sink) {
    return new BulkOutput() {
      @Override
      public void write(byte[] bytes, int start, int count) throws IOException {
        sink.write(start == 0 ? bytes : Arrays.copyOfRange(bytes, start, start + count), count);
      }
    };
  }
}
