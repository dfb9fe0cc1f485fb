package dev.casebeam.internal.run;

import dev.casebeam.internal.launch.FinalException;
import dev.casebeam.internal.program.ProgramStage;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.InputPlan;
import dev.casebeam.internal.read.Inspection;
import dev.casebeam.internal.read.ReadStage;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.solve.SolveStage;
import dev.casebeam.internal.solve.SolvedSplit;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.Mailbox;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.steps.Step;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.SideFile;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.write.FileOutcome;
import dev.casebeam.internal.write.FileStatus;
import dev.casebeam.internal.write.Provenance;
import dev.casebeam.internal.write.Publisher;
import dev.casebeam.internal.write.SmallFiles;
import dev.casebeam.internal.write.SmallFiles.Group;
import dev.casebeam.internal.write.WriteStage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The pipeline of {@code run}. */
final class Job {
  private Job() {}

  /** What is left to do after the report, which stays small however many inputs there are. */
  record Remains(List<WorkFolder> folders, String firstTrouble) {}

  /**
   * @param start the job's one first element
   * @param finder gives the inputs, on a worker
   * @param launcher takes the outcome to a launcher that waits
   * @param standsAlone whether the job can outlive its launcher
   */
  static void build(
      RunRequest request,
      Flow<byte[]> start,
      Step<byte[], List<Input>> finder,
      @Nullable Mailbox<RunOutcome> launcher,
      boolean standsAlone) {
    TableLoads table = request.table();
    boolean skip = request.given().skipUpToDate;
    Step<byte[], List<Group>> match =
        (first, run) -> {
          List<Input> inputs = finder.apply(first, run);
          if (skip
              && inputs.get(0).destination().joint()
              && Provenance.isUpToDate(inputs, run.store())) {
            return Group.ofDone(inputs.stream().map(FileOutcome::skipped).toList());
          }
          return Group.of(table == null ? inputs : table.readingsOf(inputs, run.options()));
        };
    Flow<Group> small =
        start
            .thenEach("Match", match, Group.class)
            .spread("Groups", Group::key)
            .then("SmallFiles", (group, run) -> SmallFiles.finish(group, skip, run), Group.class)
            .shared();
    Flow<Input> left = small.thenEach("", (group, run) -> group.left(), Input.class);
    Flow<Split> splits = ReadStage.splitsOf(left);
    Flow<SolvedSplit> parts =
        request
            .program()
            .map(program -> ProgramStage.toParts(splits, program))
            .orElseGet(() -> SolveStage.toParts(splits));
    Flow<Group> large =
        WriteStage.byFile(parts)
            .then("Commit", WriteStage::commit, FileOutcome.class)
            .then("", (file, run) -> new Group(List.of(), List.of(file)), Group.class);
    // A launcher in the same process writes the report itself, once its own work is done.
    String report = launcher != null && launcher.oneProcess() ? null : request.given().report;
    Flow<List<Group>> results = large.groupWith(small, "Results", group -> "");
    Flow<Remains> reported =
        publishAfterRejects(results, request)
            .then("Report", new Reporter(table, absolute(report), launcher), Remains.class);
    if (standsAlone) {
      // Behind a shuffle, so that failing here retries nothing that needs the deleted files.
      reported =
          reported.spread("Reported", remains -> "").then("Finish", Job::finish, Remains.class);
    }
    reported.toCollection();
  }

  /** Writes the rejects file, and then publishes the outputs that have waited for it. */
  private static Flow<RunOutcome> publishAfterRejects(
      Flow<List<Group>> results, RunRequest request) {
    String rejects = absolute(request.given().rejects);
    boolean loads = request.table() != null;
    Flow<RunOutcome> listed =
        results.then(
            "",
            (groups, run) -> listRejects(groups, loads, rejects, run.store()),
            RunOutcome.class);
    if (!request.destination().namesFolder() || (rejects == null && !loads)) {
      // At most one output waits.
      return listed.then(
          "",
          (all, run) -> RunOutcome.of(Publisher.publishWaiting(all.files(), run)),
          RunOutcome.class);
    }
    Step<Group, Group> publish =
        (group, run) -> new Group(List.of(), Publisher.publishWaiting(group.done(), run));
    return listed
        .thenEach("Rejects", (all, run) -> Group.ofDone(all.files()), Group.class)
        .spread("Waiting", Group::key)
        .then("Publish", publish, Group.class)
        .gather("Published")
        .then("", (groups, run) -> RunOutcome.of(filesOf(groups)), RunOutcome.class);
  }

  private static RunOutcome listRejects(
      List<Group> groups, boolean loads, @Nullable String rejects, Store store) throws IOException {
    RunOutcome all = loads ? TableLoads.outcomeOf(filesOf(groups)) : RunOutcome.of(filesOf(groups));
    if (rejects != null) {
      List<String> pieces =
          all.files().stream().flatMap(file -> file.rejectsFiles().stream()).toList();
      Report.writeFile(store, rejects, out -> store.concatenate(pieces, out));
    }
    return all;
  }

  private static List<FileOutcome> filesOf(List<Group> groups) {
    return groups.stream().flatMap(group -> group.done().stream()).toList();
  }

  /** A job that may run many times, and so does each time what a launcher does before it. */
  static void buildTemplate(RunRequest request, Pipeline pipeline) {
    if (request.inputs().stream().anyMatch(RunRequest::isStream)) {
      throw new UsageException("a template cannot read standard input or a pipe");
    }
    InputPlan plan = request.plan(Locations::absolute, Map.of(), false);
    String parent = request.temporaryParent(pipeline.getOptions());
    String report = absolute(request.given().report);
    String rejects = absolute(request.given().rejects);
    Step<byte[], List<Input>> finder =
        (start, run) -> {
          List<Input> inputs = plan.find(List.of(), run.store(), WorkFolder.in(parent, true));
          SideFile.REJECTS.checkMayReplace(run.store(), rejects);
          SideFile.REPORT.checkMayReplace(run.store(), report);
          Report.retire(run.store(), report);
          Inspection.bottlenecks(inputs, run.store())
              .forEach(LoggerFactory.getLogger("dev.casebeam")::warn);
          return inputs;
        };
    build(request, Flow.start(pipeline), finder, null, true);
  }

  private static @Nullable String absolute(@Nullable String file) {
    return file == null ? null : Locations.absolute(file);
  }

  /** Loads the tables, writes the report and tells the launcher, each unless it is null. */
  private record Reporter(
      @Nullable TableLoads table, @Nullable String report, @Nullable Mailbox<RunOutcome> launcher)
      implements Step<RunOutcome, Remains> {
    @Override
    public Remains apply(RunOutcome outcome, RunScope run) throws IOException {
      List<Input> inputs = outcome.files().stream().map(FileOutcome::input).toList();
      Store store = run.store();
      if (table != null && outcome.status() == FileStatus.OK) {
        table.load(inputs, run.options());
      }
      WriteStage.settle(outcome.files(), store);
      Report.write(outcome, store, report);
      if (launcher != null) {
        launcher.put(run, outcome);
      }
      WorkFolder own = inputs.get(0).workFolder();
      List<WorkFolder> folders =
          table == null
              ? List.of(own)
              : Stream.of(own, TableLoads.folderFor(inputs.get(0), run.options()))
                  .distinct()
                  .toList();
      return new Remains(folders, outcome.firstTrouble());
    }
  }

  /** Ends a job that can outlive its launcher: deletes its folders, and fails on any trouble. */
  private static Remains finish(Remains remains, RunScope run) throws IOException {
    for (WorkFolder folder : remains.folders()) {
      folder.delete(run.store());
    }
    if (!remains.firstTrouble().isEmpty()) {
      throw new FinalException(remains.firstTrouble());
    }
    return remains;
  }
}
