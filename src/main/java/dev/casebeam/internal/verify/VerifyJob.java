package dev.casebeam.internal.verify;

import dev.casebeam.beam.Cases;
import dev.casebeam.beam.Part;
import dev.casebeam.beam.Solve;
import dev.casebeam.internal.steps.Input;
import dev.casebeam.internal.steps.Json;
import dev.casebeam.internal.steps.Order;
import dev.casebeam.internal.steps.Settings;
import dev.casebeam.internal.steps.SolvedBlock;
import dev.casebeam.internal.steps.Verdict;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.Stores;
import dev.casebeam.internal.transforms.JsonCoder;
import dev.casebeam.internal.transforms.Steps;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The one pipeline for all pairs: it reads and solves as the main job does, and then compares. */
public final class VerifyJob implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String TASKS = "tasks.json";
  private static final String FINDINGS = "findings.json";

  private final Settings settings;
  private final String workFolder;

  /** Workers read these from a file, so the job graph stays small however many pairs there are. */
  private transient @Nullable List<Task> tasks;

  /** A task's finding, and the part files that hold its answers. */
  record Judged(int order, Finding finding, List<String> parts) {}

  /** The job leaves {@code workFolder} for its launcher to read from and then delete. */
  public VerifyJob(Plan plan, Settings settings, String workFolder) {
    this.tasks = plan.tasks();
    this.settings = settings;
    this.workFolder = workFolder;
  }

  public void addTo(Pipeline pipeline) throws IOException {
    write(TASKS, tasks());
    JsonCoder<Judged> coder = JsonCoder.of(Judged.class);
    PCollection<Part> parts =
        Steps.each(
                "List",
                pipeline.apply(Impulse.create()),
                JsonCoder.of(Input.class),
                (unused, out) -> listInputs(out))
            .apply(Cases.readInputs(settings))
            .apply(Solve.toParts());
    PCollection<Judged> judged =
        Steps.perKey(
            "Compare",
            parts,
            part -> part.solved().input().key(),
            coder,
            (file, out) -> out.accept(judge(file.stream().map(Part::solved).toList())));
    if (tasks().stream().anyMatch(Task::writesExpected)) {
      // Behind a shuffle: a comparison that is retried must not find the file already rewritten.
      judged = Steps.inParallel("Update", judged, coder, (one, out) -> out.accept(update(one)));
    }
    Steps.onAll("Collect", judged, coder, (all, out) -> collect(all));
  }

  /** Once the pipeline is done: a finding for each task, in order. */
  public List<Finding> findings() throws IOException {
    return read(FINDINGS, Finding[].class);
  }

  private List<Task> tasks() throws IOException {
    if (tasks == null) {
      tasks = read(TASKS, Task[].class);
    }
    return tasks;
  }

  private void listInputs(Consumer<Input> out) throws IOException {
    for (int order = 0; order < tasks().size(); order++) {
      out.accept(tasks().get(order).input(order, workFolder));
    }
  }

  private Judged judge(List<SolvedBlock> blocks) throws IOException {
    Verdict verdict = Verdict.of(blocks);
    int order = verdict.input().order();
    Finding finding = new Judge(tasks().get(order), verdict, blocks).decide();
    boolean needsParts = finding.status() == Finding.Status.UPDATED;
    return new Judged(order, finding, needsParts ? verdict.outputs() : List.of());
  }

  private Judged update(Judged judged) throws IOException {
    if (judged.finding().status() == Finding.Status.UPDATED) {
      Updater.write(tasks().get(judged.order()).pair().expected().file(), judged.parts());
    }
    return judged;
  }

  private void collect(List<Judged> unordered) throws IOException {
    write(FINDINGS, Order.restore(unordered, Judged::order).stream().map(Judged::finding).toList());
  }

  private void write(String name, List<? extends Record> items) throws IOException {
    String file = Locations.child(workFolder, name);
    Stores.of(file).replace(file, out -> out.write(Json.MAPPER.writeValueAsBytes(items)));
  }

  private <T> List<T> read(String name, Class<T[]> type) throws IOException {
    try (InputStream in = Stores.read(Locations.child(workFolder, name))) {
      return List.of(Json.MAPPER.readValue(in, type));
    }
  }
}
