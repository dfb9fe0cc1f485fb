package dev.casebeam.internal.cli;

import dev.casebeam.internal.cluster.Cluster;
import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.verify.Finding;
import dev.casebeam.internal.verify.VerifyJob;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Runs the pipeline of {@code verify} to its end, in this process or on a cluster. */
final class VerifyLaunch {
  private final PipelineOptions options;
  private final @Nullable Cluster cluster;
  private final Console console;

  VerifyLaunch(PipelineOptions options, Console console) {
    this.options = options;
    this.cluster = Cluster.of(options);
    this.console = console;
  }

  /** Refuses a job that could only fail after its workers have been paid for. */
  void checkRunner(List<String> paths) {
    if (cluster == null) {
      return;
    }
    if (cluster.templateLocation().isPresent()) {
      throw new UsageException("verify waits for its job, and cannot be saved as a template");
    }
    if (options.getRunner().getSimpleName().equals("DataflowRunner")
        && (options.getTempLocation() == null || Locations.isLocal(options.getTempLocation()))) {
      throw new UsageException("Dataflow needs --tempLocation=gs://BUCKET/FOLDER");
    }
    cluster.checkAccess(paths);
  }

  List<Finding> run(VerifyJob job, RunFolder folder) throws IOException {
    Pipeline pipeline = Pipelines.create(options);
    job.addTo(pipeline);
    if (cluster == null) {
      Pipelines.runInThisProcess(pipeline, console, false);
    } else {
      RemoteJob remote = RemoteJob.submit(cluster, pipeline, folder, console);
      remote.showConsoleAddress();
      if (!remote.awaitSuccess(false)) {
        throw remote.failure();
      }
    }
    return job.findings();
  }
}
