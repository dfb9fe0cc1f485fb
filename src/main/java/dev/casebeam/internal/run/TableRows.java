package dev.casebeam.internal.run;

import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.read.Destination;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.write.FileOutcome;
import dev.casebeam.internal.write.Provenance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The way of answers into a table: each input's become a file of JSON lines, and one load takes all
 * of those. An input that also has an output is read twice.
 */
final class TableRows {
  private TableRows() {}

  /** BigQuery loads from {@code --tempLocation}, while a run with an output works beside that. */
  static WorkFolder folderFor(Input input, PipelineOptions options) {
    return input.destination().kind() == Destination.Kind.NOWHERE
        ? input.workFolder()
        : new WorkFolder(
            Locations.child(options.getTempLocation(), Locations.TEMPORARY_PREFIX + runId(input)));
  }

  /** Each input for the table, and also for its output if it has one. */
  static List<Input> readingsOf(List<Input> inputs, PipelineOptions options) {
    boolean twice = inputs.get(0).destination().kind() != Destination.Kind.NOWHERE;
    WorkFolder folder = folderFor(inputs.get(0), options);
    List<Input> readings = new ArrayList<>(twice ? inputs : List.of());
    for (Input input : inputs) {
      readings.add(
          input.to(Destination.ofTable(folder.file("rows/" + input.order() + ".jsonl")), folder));
    }
    return readings;
  }

  /** Loads the rows if every input is good, and gives what came of each input. */
  static RunOutcome load(Table table, List<FileOutcome> readings, PipelineOptions options)
      throws IOException {
    Map<Boolean, List<FileOutcome>> forTable =
        readings.stream()
            .collect(
                Collectors.partitioningBy(
                    file -> file.input().destination().kind() == Destination.Kind.TABLE));
    List<FileOutcome> rows = RunOutcome.of(requireNonNull(forTable.get(true))).files();
    List<FileOutcome> files = new ArrayList<>(rows);
    for (FileOutcome written : requireNonNull(forTable.get(false))) {
      int order = written.input().order();
      files.set(
          order,
          written.status() == FileOutcome.Status.OK ? rows.get(order).besides(written) : written);
    }
    RunOutcome outcome = RunOutcome.of(files);
    if (outcome.status() == FileOutcome.Status.OK) {
      Input first = rows.get(0).input();
      table.load(
          first.columns(),
          rows.stream().flatMap(file -> file.outputs().stream()).toList(),
          runId(first),
          options);
    }
    return outcome;
  }

  /** The same when a step or the whole job is retried, and for no other run. */
  private static String runId(Input input) {
    return Provenance.digest(input.workFolder().path());
  }
}
