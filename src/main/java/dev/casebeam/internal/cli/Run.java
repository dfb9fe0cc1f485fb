package dev.casebeam.internal.cli;

import dev.casebeam.internal.cluster.Cluster;
import dev.casebeam.internal.job.Messages;
import dev.casebeam.internal.job.Request;
import dev.casebeam.internal.job.Results;
import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.steps.Destination;
import dev.casebeam.internal.steps.Input;
import dev.casebeam.internal.steps.Verdict;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.Stores;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Carries out a request: checks it, runs the job, and tells what came of it. */
final class Run {
  private final Request request;
  private final PipelineOptions options;
  private final Console console;

  Run(Request request, PipelineOptions options, Console console) {
    this.request = request;
    this.options = options;
    this.console = console;
  }

  int execute() throws IOException {
    Cluster cluster = Cluster.of(options);
    return cluster == null
        ? inThisProcess()
        : on(ClusterRun.prepare(cluster, request, options, console));
  }

  private int inThisProcess() throws IOException {
    if (request.noWait()) {
      throw new UsageException("--noWait needs a cluster: this job would end with the process");
    }
    try (RunFolder folder = new RunFolder(request.temporaryParent(options))) {
      List<Input> inputs = findInputs(folder.child("work"));
      String resultsFile = folder.child("results.json");
      Pipeline pipeline = Pipelines.create(options);
      request.job(() -> inputs, resultsFile, false).addTo(pipeline);
      Pipelines.runInThisProcess(pipeline, console, request.quiet());
      return tell(Results.read(resultsFile));
    }
  }

  private int on(ClusterRun cluster) throws IOException {
    if (cluster.isTemplate()) {
      cluster.saveTemplate();
      return ExitStatus.DONE;
    }
    try (RunFolder folder = new RunFolder(request.temporaryParent(options))) {
      if (request.noWait()) {
        cluster.start(findInputs(folder.path()), folder);
        return ExitStatus.DONE;
      }
      // The job may delete its work folder, so the results lie beside it.
      return tell(cluster.runToEnd(findInputs(folder.child("work")), folder));
    }
  }

  private List<Input> findInputs(String workFolder) throws IOException {
    List<Input> inputs = request.match(copyStreams(workFolder), workFolder);
    checkWritable(workFolder);
    return inputs;
  }

  /** Copies the inputs that can be read only once, since a file is read in two passes. */
  private Map<String, String> copyStreams(String workFolder) throws IOException {
    Map<String, String> copies = new HashMap<>();
    for (String input : request.inputs()) {
      if (Request.isStream(input) && !copies.containsKey(input)) {
        String copy = Locations.child(workFolder, "input-" + copies.size());
        try (InputStream in = input.equals("-") ? console.in() : new FileInputStream(input);
            OutputStream out = Stores.write(copy)) {
          in.transferTo(out);
        }
        copies.put(input, copy);
      }
    }
    return copies;
  }

  /** Finds out now, and not after hours of work, that a folder cannot be written. */
  private void checkWritable(String workFolder) throws IOException {
    List<String> probes = new ArrayList<>(List.of(Locations.child(workFolder, "probe")));
    for (String file : request.otherOutputs()) {
      if (!LocalStore.isStream(file)) {
        probes.add(Locations.unique(Locations.folderOf(file), Locations.TEMPORARY_PREFIX));
      }
    }
    for (String probe : probes) {
      try {
        Stores.write(probe).close();
        Stores.of(probe).delete(List.of(probe));
      } catch (IOException e) {
        String parent = probe.substring(0, probe.lastIndexOf(Locations.TEMPORARY_PREFIX));
        String reason = Messages.of(e).replaceFirst("^.*: ", "");
        throw new IOException("cannot write in " + Locations.absolute(parent) + ": " + reason, e);
      }
    }
  }

  /** Returns the exit status. */
  private int tell(Results results) throws IOException {
    for (Verdict verdict : results.verdicts()) {
      Messages.of(verdict.input().name(), verdict.warnings(), verdict.fault())
          .forEach(console.err()::println);
    }
    if (request.destination().kind() == Destination.Kind.PARTS) {
      List<String> parts =
          results.verdicts().stream().flatMap(verdict -> verdict.outputs().stream()).toList();
      String output = request.output();
      if (output == null || output.equals("-")) {
        Stores.concatenate(parts, console.out());
      } else {
        Stores.local().replace(output, out -> Stores.concatenate(parts, out));
      }
    }
    if (!request.quiet()) {
      console.err().println(Summary.of(results));
    }
    return results.faulty().isEmpty() ? ExitStatus.DONE : ExitStatus.BAD_INPUT;
  }
}
