package dev.casebeam.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.launch.Console;
import dev.casebeam.internal.launch.ExitStatus;
import dev.casebeam.internal.launch.Launch;
import dev.casebeam.internal.launch.Runner;
import dev.casebeam.internal.output.Compression;
import dev.casebeam.internal.output.Form;
import dev.casebeam.internal.program.StagedFiles;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.Inspection;
import dev.casebeam.internal.read.OutputKind;
import dev.casebeam.internal.read.Settings;
import dev.casebeam.internal.solve.HeadStart;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.Mailbox;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.steps.RunnerKind;
import dev.casebeam.internal.steps.Step;
import dev.casebeam.internal.storage.FileClaims;
import dev.casebeam.internal.storage.SideFile;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.text.Messages;
import dev.casebeam.internal.text.Strictness;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.write.FileStatus;
import dev.casebeam.internal.write.Publisher;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Carries out a request: checks it, runs the job, and tells what came of it. */
public final class Run {
  private static final int MAX_INPUTS_SHOWN = 20;

  private final RunRequest request;
  private final RunOptions given;
  private final PipelineOptions options;
  private final Console console;
  private final RunScope scope;
  private final Store store;
  private final Runner runner;

  /** Empty until the request has passed its checks. */
  private List<Input> inputs = List.of();

  /** Null until the job has ended. */
  private @Nullable RunOutcome outcome;

  public Run(RunRequest request, PipelineOptions options, Console console) {
    this.request = request;
    given = request.given();
    this.options = options;
    this.console = console;
    scope = RunScope.open(options);
    store = scope.store();
    runner = Runner.of(options);
  }

  /** Returns the exit status. It must be called once, since it closes the run's scope. */
  public int execute() throws IOException {
    try (scope) {
      return checkAndRun();
    }
  }

  private int checkAndRun() throws IOException {
    if (runner.isRemote()) {
      prepareCluster();
    } else if (given.noWait) {
      throw new UsageException("--noWait needs a cluster: this job would end with the process");
    }
    Form form = request.destination().form();
    if ((form.packing() != Compression.NONE || form.syntax() == Form.Syntax.PARQUET)
        && given.output == null
        && console.outIsTerminal()) {
      throw new UsageException(
          "compressed data and Parquet are not written to a terminal; name an output with -o");
    }
    if (request.table() != null && runner.templateLocation().isEmpty()) {
      request.table().check(request.grammar().tables(), options);
    }
    Launch launch = new Launch(runner, options, console, given.quiet);
    if (runner.templateLocation().isPresent()) {
      Job.buildTemplate(request, launch.pipeline());
      runner.submit(launch.pipeline());
      if (!given.quiet) {
        console.err().println("Saved template: " + Quote.escape(runner.templateLocation().get()));
      }
      return ExitStatus.DONE;
    }
    try {
      carryOut(launch);
    } catch (IOException | RuntimeException | Error e) {
      reportFailure(e);
      throw e;
    }
    if (outcome == null) {
      return ExitStatus.DONE;
    }
    if (!runner.isRemote()) {
      Report.write(outcome, store, given.report);
    }
    if (!given.quiet) {
      console.err().println(outcome.summary(request.grammar().answersInText()));
    }
    return switch (outcome.status()) {
      case OK, SKIPPED -> ExitStatus.DONE;
      case FAULT -> ExitStatus.BAD_INPUT;
      case FAILED -> ExitStatus.FAILURE;
    };
  }

  private void carryOut(Launch launch) throws IOException {
    WorkFolder folder = WorkFolder.in(request.temporaryParent(options), runner.isRemote());
    try (WorkFolder.Lease lease = folder.lease(store, console.err())) {
      // The job may delete its work folder, so the outcome lies beside it.
      Intake intake = new Intake(request, scope, console, given.noWait ? folder : folder.inner());
      inputs = checked(intake.match(RunnerKind.isDirect(options)));
      if (request.table() != null) {
        lease.also(TableLoads.folderFor(inputs.get(0), options));
      }
      inputs = intake.prepare(inputs);
      beginFirstInput();
      if (runner.isRemote()) {
        if (inputs.get(0).hasProgram()) {
          StagedFiles.upload(inputs.get(0).program(), inputs.get(0).workFolder(), store);
        }
        Inspection.bottlenecks(inputs, store)
            .forEach(text -> console.err().println("casebeam: warning: " + text));
      }
      Step<byte[], List<Input>> finder = Input.sent(inputs, options);
      if (given.noWait) {
        Job.build(request, Flow.start(launch.pipeline()), finder, null, true);
        launch.submit(lease, this::announce);
        lease.handOver();
      } else {
        outcome = runToEnd(launch, lease, finder);
        deliver(outcome);
      }
    }
  }

  /** Refuses to write over the declaration, or over what seems to be meant as an input. */
  private List<Input> checked(List<Input> matched) throws IOException {
    FileClaims claims = new FileClaims();
    List<String> outputs = new ArrayList<>(request.otherOutputs());
    if (request.destination().kind() == OutputKind.FILE) {
      outputs.add(request.destination().path());
    }
    claims.readDeclaration(request.grammar());
    given.program.files().forEach(file -> claims.read(file, "the program's file " + file));
    for (String output : outputs) {
      if (claims.useOf(output) != null) {
        claims.write(output, "an output");
      }
    }
    new ForgottenValue(request, store).check(matched);
    return matched;
  }

  private void beginFirstInput() {
    boolean inPlace =
        request.splitSize() == Settings.AUTOMATIC && inputs.get(0).canBeWrittenInPlace();
    if (inPlace && !given.skipUpToDate) {
      HeadStart.begin(inputs.get(0), scope);
    }
  }

  /** With --splitSize, a local job takes a cluster's shuffles too. Otherwise it has no need to. */
  private Flow<byte[]> startOfJob(Launch launch) {
    Flow<byte[]> start = Flow.start(launch.pipeline());
    if (!RunnerKind.isDirect(options) || request.splitSize() != Settings.AUTOMATIC) {
      return start;
    }
    DirectOptions direct = options.as(DirectOptions.class);
    int threads = direct.getTargetParallelism();
    direct.setTargetParallelism(1);
    return start.fused(threads);
  }

  /** Refuses what cannot work on a cluster. Writes and stages nothing. */
  private void prepareCluster() {
    if (request.destination().kind() == OutputKind.PARTS) {
      throw new UsageException("a remote runner needs -o with a file or a folder, or --table");
    }
    for (String file : request.otherOutputs()) {
      if (RunRequest.isStream(file)) {
        throw new UsageException("a remote runner cannot write to " + file + "; name a file");
      }
    }
    List<String> paths = new ArrayList<>(request.inputs());
    // The launcher copies these into the work folder.
    paths.removeIf(RunRequest::isStream);
    String loadFolder = request.table() == null ? null : options.getTempLocation();
    Stream.of(given.output, given.rejects, given.report, loadFolder)
        .filter(Objects::nonNull)
        .forEach(paths::add);
    runner.prepare(paths, given.output);

    // A cluster's console lists a job's pipeline options.
    JobOptions shown = options.as(JobOptions.class);
    shown.setProblem(request.grammar().name());
    shown.setInput(request.inputs().stream().limit(MAX_INPUTS_SHOWN).toList());
    shown.setOutput(given.output);
    shown.setTable(given.tableName);
    shown.setStrict(request.strictness() == Strictness.STRICT);
  }

  private RunOutcome runToEnd(
      Launch launch, WorkFolder.Lease lease, Step<byte[], List<Input>> finder) throws IOException {
    Mailbox<RunOutcome> box =
        Mailbox.at(lease.folder().file("outcome.json"), RunOutcome.class, options);
    Job.build(request, startOfJob(launch), finder, box, runner.retriesStepsAlone());
    try {
      launch.runToEnd(lease, this::announce);
    } catch (IOException failure) {
      // A job that can outlive its launcher ends by failing if a file is bad. Its outcome still
      // holds.
      RunOutcome told = box.isFilled(scope) ? box.take(scope) : null;
      if (told == null || told.status() == FileStatus.OK) {
        throw failure;
      }
      return told;
    }
    return box.take(scope);
  }

  /** Schedulers look for exactly these words, so -q does not hide them. */
  private void announce(String jobId) {
    new PrintStream(console.out(), true, UTF_8).println("Submitted job: " + jobId);
  }

  private void deliver(RunOutcome run) throws IOException {
    run.files().forEach(file -> file.messages().forEach(console.err()::println));
    if (run.status() != FileStatus.OK) {
      String why = ", since not every input is good";
      if (inputs.get(0).destination().joint()) {
        String output = Quote.escape(String.valueOf(given.output));
        console.err().println("casebeam: nothing was written to " + output + why);
      }
      if (request.table() != null) {
        String tables = request.table().targets().size() == 1 ? "table" : "tables";
        console.err().println("casebeam: nothing was loaded into the " + tables + why);
      }
    }
    if (request.destination().kind() != OutputKind.PARTS) {
      return;
    }
    Store.Content answers = out -> Publisher.writeJoined(run.files(), inputs.get(0), store, out);
    String output = given.output;
    if (output == null || output.equals("-")) {
      answers.writeTo(console.out());
    } else {
      store.replace(output, answers);
    }
  }

  private void reportFailure(Throwable failure) {
    if (failure instanceof UsageException) {
      return;
    }
    String why = Messages.of(failure);
    try {
      // Until the checks have passed, the report's name may be an input's.
      if (given.report != null
          && (!inputs.isEmpty() || SideFile.REPORT.mayReplace(store, given.report))) {
        RunOutcome failed = outcome == null ? RunOutcome.failed(inputs, why) : outcome.failed(why);
        Report.write(failed, store, given.report);
      }
    } catch (IOException | RuntimeException second) {
      failure.addSuppressed(second);
    }
  }
}
