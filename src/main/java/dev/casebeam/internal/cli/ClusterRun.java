package dev.casebeam.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.cluster.Cluster;
import dev.casebeam.internal.job.Bottlenecks;
import dev.casebeam.internal.job.Manifest;
import dev.casebeam.internal.job.Request;
import dev.casebeam.internal.job.Results;
import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.steps.Destination;
import dev.casebeam.internal.steps.Input;
import dev.casebeam.internal.storage.Stores;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The part of a run that deals with a cluster: submits one job, and follows or leaves it. */
final class ClusterRun {
  private final Cluster cluster;
  private final Request request;
  private final Pipeline pipeline;
  private final Console console;

  private ClusterRun(Cluster cluster, Request request, Pipeline pipeline, Console console) {
    this.cluster = cluster;
    this.request = request;
    this.pipeline = pipeline;
    this.console = console;
  }

  /** Refuses what cannot work on this cluster. Writes and stages nothing. */
  static ClusterRun prepare(
      Cluster cluster, Request request, PipelineOptions options, Console console) {
    if (request.destination().kind() == Destination.Kind.PARTS) {
      throw new UsageException("a remote runner needs -o with a file or a folder, or --table");
    }
    for (String file : request.otherOutputs()) {
      if (Request.isStream(file)) {
        throw new UsageException("a remote runner cannot write to " + file + "; name a file");
      }
    }
    cluster.prepare(request);
    return new ClusterRun(cluster, request, Pipelines.create(options), console);
  }

  boolean isTemplate() {
    return cluster.templateLocation().isPresent();
  }

  void saveTemplate() throws IOException {
    request.template(pipeline.getOptions()).addTo(pipeline);
    cluster.submit(pipeline);
    if (!request.quiet()) {
      String location = Quote.escape(cluster.templateLocation().orElseThrow());
      console.err().println("Saved template: " + location);
    }
  }

  /** Submits a job that deletes the folder itself. */
  void start(List<Input> inputs, RunFolder folder) throws IOException {
    submit(inputs, folder, null);
    folder.handOver();
  }

  Results runToEnd(List<Input> inputs, RunFolder folder) throws IOException {
    String resultsFile = folder.child("results.json");
    RemoteJob job = submit(inputs, folder, resultsFile);
    if (job.awaitSuccess(request.quiet())) {
      return Results.read(resultsFile);
    }
    if (Stores.of(resultsFile).status(resultsFile) != null) {
      Results results = Results.read(resultsFile);
      if (!results.faulty().isEmpty()) {
        return results;
      }
    }
    throw job.failure();
  }

  private RemoteJob submit(List<Input> inputs, RunFolder folder, @Nullable String resultsFile)
      throws IOException {
    Bottlenecks.among(inputs).forEach(text -> console.err().println("casebeam: warning: " + text));
    boolean standsAlone = resultsFile == null || cluster.retriesStepsAlone();
    request.job(Manifest.write(inputs), resultsFile, standsAlone).addTo(pipeline);
    RemoteJob job = RemoteJob.submit(cluster, pipeline, folder, console);
    // Schedulers look for these very words, so -q does not hide them.
    PrintStream out = new PrintStream(console.out(), true, UTF_8);
    job.id().ifPresent(id -> out.println("Submitted job: " + id));
    if (!request.quiet()) {
      job.showConsoleAddress();
    }
    return job;
  }
}
