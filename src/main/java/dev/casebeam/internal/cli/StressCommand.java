package dev.casebeam.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.generate.Inputs;
import dev.casebeam.internal.launch.Console;
import dev.casebeam.internal.launch.ExitStatus;
import dev.casebeam.internal.storage.FileClaims;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.text.Wording;
import dev.casebeam.internal.verify.Referee;
import dev.casebeam.internal.verify.Stress;
import dev.casebeam.internal.verify.compare.Matching;
import dev.casebeam.internal.verify.program.Limits;
import dev.casebeam.internal.verify.program.Program;
import dev.casebeam.problem.Problem;
import java.io.IOException;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stress",
    description = "Hunt for an input on which your program fails, and shrink it. Needs --command.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  casebeam stress dj --command=./a.out --timeLimit=1s",
      "  casebeam stress cipher --command='python3 cipher.py' --rounds=1000 -o found.in"
    })
final class StressCommand implements Action {
  @Mixin private ProblemArgument problem = new ProblemArgument();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "How many inputs to try. The default is 100.")
  private long rounds = Stress.USUAL_ROUNDS;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Repeats an earlier hunt. The default is a new one each time.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000_000);

  @Option(
      names = "--maxNumber",
      paramLabel = "N",
      description = "Cap the numbers that the contest leaves unbounded. The default is 2147483647.")
  private BigInteger maxNumber = Stress.USUAL_MAX_NUMBER;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save the input that fails to this local file.")
  private @Nullable String output;

  @Override
  public int execute(Console console) throws IOException {
    Problem chosen = problem.findToGenerate();
    Inputs inputs = new Inputs(chosen, false, maxNumber);
    Limits limits = programOptions.limits(Limits.USUAL);
    if (rounds < 1) {
      throw new UsageException("--rounds must be at least 1, but was " + rounds);
    }
    Store store = new LocalStore();
    try (Program program = programOptions.open();
        WorkFolder.Lease lease = WorkFolder.in(null, false).lease(store, console.err())) {
      if (program == null) {
        throw new UsageException("stress needs a program, as in --command=./a.out");
      }
      lease.stopFirst(program);
      FileClaims claims = new FileClaims();
      program.claimFiles(claims);
      claims.write("-", "the report");
      if (output != null) {
        GenerateCommand.claimLocalOutput(output, claims);
      }
      console.err().println("seed " + seed);
      Referee referee =
          new Referee(
              program::run, limits, Matching.of(programOptions.exact), store, lease.folder());
      return tell(new Stress(chosen, inputs, referee, console.err()).hunt(seed, rounds), console);
    }
  }

  private int tell(Stress.@Nullable Failure failure, Console console) throws IOException {
    if (failure == null) {
      console.err().println(Wording.count(rounds, "round", "rounds") + " passed");
      return ExitStatus.DONE;
    }
    // A reader such as head may leave early, and a full disk must not lose the report either.
    try {
      console.out().write(failure.report().getBytes(UTF_8));
    } finally {
      if (output != null) {
        GenerateCommand.save(output, out -> out.write(failure.input().array()));
      }
    }
    return ExitStatus.BAD_INPUT;
  }
}
