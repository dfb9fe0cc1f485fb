package dev.casebeam.internal.cli;

import dev.casebeam.internal.generate.Inputs;
import dev.casebeam.internal.generate.Recipe;
import dev.casebeam.internal.launch.Console;
import dev.casebeam.internal.launch.ExitStatus;
import dev.casebeam.internal.output.Compression;
import dev.casebeam.internal.output.Form;
import dev.casebeam.internal.storage.FileClaims;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.UsageException;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = "Write a valid input. A seed gives the same bytes on every machine.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  casebeam generate cipher --edge -o edge.in",
      "  casebeam generate dj --cases=10 --queries=10000000 --bulk -o big.in"
    })
final class GenerateCommand implements Action {
  @Mixin private ProblemArgument problem = new ProblemArgument();

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "How many cases. The default is 10, or 24 with --edge, where limits allow.")
  private @Nullable Long cases;

  @Option(
      names = "--queries",
      paramLabel = "N",
      description = "How many queries in each case, with the same default.")
  private @Nullable Long queries;

  @Option(names = "--seed", paramLabel = "N", description = "The default is 1.")
  private long seed = 1;

  @Option(names = "--edge", description = "Aim at the mistakes that solvers are known to make.")
  private boolean edge;

  @Option(names = "--bulk", description = "Allow sizes past the contest's limits.")
  private boolean bulk;

  @Option(
      names = "--maxNumber",
      paramLabel = "N",
      description = "Cap the numbers that the contest leaves unbounded, such as cipher's k.")
  private @Nullable BigInteger maxNumber;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTPUT",
      description =
          "A local file, packed if it ends in .gz, .bz2, .xz or .zst. The default is standard output.")
  private String output = "-";

  @Override
  public int execute(Console console) throws IOException {
    Inputs inputs = new Inputs(problem.findToGenerate(), bulk, maxNumber);
    Recipe recipe = inputs.recipe(seed, cases, queries, edge);
    if (output.equals("-")) {
      inputs.write(recipe, console.out());
    } else {
      claimLocalOutput(output, new FileClaims());
      save(output, out -> inputs.write(recipe, out));
    }
    return ExitStatus.DONE;
  }

  /** Checks the {@code -o} of a command that makes an input. */
  static void claimLocalOutput(String output, FileClaims claims) throws IOException {
    if (!Locations.isLocal(output)) {
      throw new UsageException("-o takes a local file, but was " + output);
    }
    FileClaims.checkOption("-o", output);
    Form.checkNameForText(output);
    claims.write(output, "the generated input");
  }

  static void save(String output, Store.Content input) throws IOException {
    Store store = new LocalStore();
    Compression.replace(store, output, input);
    store.sync(List.of(output));
  }
}
