package dev.casebeam.internal.verify;

import dev.casebeam.internal.launch.Launch;
import dev.casebeam.internal.read.Attempts;
import dev.casebeam.internal.read.Destination;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.ReadStage;
import dev.casebeam.internal.read.Settings;
import dev.casebeam.internal.solve.SolveStage;
import dev.casebeam.internal.solve.SolvedBlock;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.Mailbox;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.steps.Step;
import dev.casebeam.internal.storage.Json;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.verify.Solver.Solution;
import dev.casebeam.internal.verify.compare.Matching;
import dev.casebeam.internal.verify.find.DataFile;
import dev.casebeam.internal.write.FileOutcome;
import dev.casebeam.internal.write.WriteStage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The one pipeline for all pairs: it reads and solves as the main job does, and then compares. */
public final class VerifyJob {
  private VerifyJob() {}

  /**
   * A task's finding, with the size of its input, and the outcome that names the parts with the
   * answers.
   */
  record Judged(Finding finding, long bytes, FileOutcome file, Task task) {
    /**
     * With the finding of {@code work}. If I/O or the problem's code fails, this pair alone does.
     */
    Judged by(IOSupplier<Finding> work, RunScope run) throws IOException {
      Finding found =
          Attempts.resultOf(run, file.input(), work, failed -> unfinished(task, failed));
      return new Judged(found, bytes, file, task);
    }
  }

  /** What the launcher reads of that. */
  record Sized(Finding finding, long bytes) {}

  /** Gives a finding for each task, in order. They share the job's time by their sizes. */
  public static List<Finding> run(
      List<Task> tasks, Function<Task, Settings> settings, Launch launch, WorkFolder.Lease lease)
      throws IOException {
    WorkFolder folder = lease.folder();
    PipelineOptions options = launch.pipeline().getOptions();
    Store store = RunScope.of(options).store();
    long start = System.nanoTime();
    List<Input> inputs = new ArrayList<>();
    for (Task task : tasks) {
      DataFile file = task.pair().input();
      Settings own = settings.apply(task);
      inputs.add(
          new Input(inputs.size(), file.name(), file.file(), own, Destination.PARTS, folder));
    }
    String tasksFile = folder.file("tasks.json");
    Json.write(store, tasksFile, tasks);
    Mailbox<Sized[]> findings = Mailbox.at(folder.file("findings.json"), Sized[].class, options);
    Step<byte[], List<Input>> match = Input.sent(inputs, options);
    Flow<Input> matched = Flow.start(launch.pipeline()).thenEach("Match", match, Input.class);
    Flow<Judged> judged =
        WriteStage.byFile(SolveStage.toParts(ReadStage.blocksOf(matched)))
            .then("Compare", new CompareFn(tasksFile), Judged.class);
    if (tasks.stream().anyMatch(Task::writesExpected)) {
      // Behind a shuffle: a comparison that is retried must not find the file already rewritten.
      judged =
          judged
              .spread("Compared", one -> one.file().input().key())
              .then("Update", VerifyJob::update, Judged.class);
    }
    judged
        .gather("Findings")
        .thenEach("Collect", (all, run) -> collect(all, findings, run), Sized.class)
        .toCollection();
    launch.runToEnd(lease, jobId -> {});
    List<Sized> all = List.of(findings.take(store));
    long bytes = Math.max(all.stream().mapToLong(Sized::bytes).sum(), 1);
    double perByte = (System.nanoTime() - start) / 1e9 / bytes;
    return all.stream().map(one -> one.finding().taking(perByte * one.bytes())).toList();
  }

  /** Reads the tasks from a file, so that the job's graph stays small however many there are. */
  private static final class CompareFn implements Step<List<SolvedBlock>, Judged> {
    private final String tasksFile;
    private transient Task @Nullable [] tasks;

    CompareFn(String tasksFile) {
      this.tasksFile = tasksFile;
    }

    @Override
    public Judged apply(List<SolvedBlock> parts, RunScope run) throws IOException {
      FileOutcome file = FileOutcome.of(parts, run);
      tasks = tasks == null ? Json.read(run.store(), tasksFile, Task[].class) : tasks;
      Task task = tasks[file.input().order()];
      long bytes = parts.get(0).block().text().ranges().textEnd();
      return new Judged(task.failed(""), bytes, file, task)
          .by(() -> compare(task, file, run.store()), run);
    }
  }

  private static Finding compare(Task task, FileOutcome file, Store store) throws IOException {
    try (Scratch scratch = new Scratch(store, file.input().workFolder())) {
      Judge judge = new Judge(task, Matching.of(task.exact()), scratch);
      boolean fit =
          judge.accepts(new Solution(file.outputs(), file.read().warnings(), file.fault()));
      return fit ? judge.decide(file.outputs()) : judge.faulty();
    }
  }

  private static Judged update(Judged judged, RunScope run) throws IOException {
    IOSupplier<Finding> write =
        () -> {
          judged.task().writeExpected(run.store(), judged.file().outputs());
          return judged.finding();
        };
    return judged.finding().status() == Finding.Status.UPDATED ? judged.by(write, run) : judged;
  }

  private static List<Sized> collect(List<Judged> all, Mailbox<Sized[]> launcher, RunScope run)
      throws IOException {
    Stream<Judged> inOrder = Flow.inOrder(all, one -> one.file().input().order()).stream();
    launcher.put(
        run.store(),
        inOrder.map(one -> new Sized(one.finding(), one.bytes())).toArray(Sized[]::new));
    return List.of();
  }

  private static Finding unfinished(Task task, Input failed) {
    return task.finding(
        Finding.Status.ERROR, "it could not be finished", FileOutcome.failed(failed).messages());
  }
}
