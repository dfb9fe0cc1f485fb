package dev.casebeam.internal.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.casebeam.internal.cluster.Cluster;
import dev.casebeam.internal.cluster.Watch;
import dev.casebeam.internal.transforms.Counters;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineResult.State;

/** A job on a cluster. A signal cancels it, and its folder stays for as long as it may run. */
final class RemoteJob {
  /** A job that is accepted even later finds its folder deleted, and fails in its first step. */
  private static final int SECONDS_TO_FINISH_SUBMITTING = 5;

  private final Cluster cluster;
  private final PipelineResult job;
  private final RunFolder folder;
  private final Console console;

  private RemoteJob(Cluster cluster, PipelineResult job, RunFolder folder, Console console) {
    this.cluster = cluster;
    this.job = job;
    this.folder = folder;
    this.console = console;
  }

  static RemoteJob submit(Cluster cluster, Pipeline pipeline, RunFolder folder, Console console)
      throws IOException {
    CompletableFuture<Optional<PipelineResult>> accepted = new CompletableFuture<>();
    folder.stopFirst(() -> cancel(accepted, console));
    try {
      PipelineResult job = cluster.submit(pipeline);
      accepted.complete(Optional.of(job));
      return new RemoteJob(cluster, job, folder, console);
    } finally {
      accepted.complete(Optional.empty());
    }
  }

  private static void cancel(CompletableFuture<Optional<PipelineResult>> accepted, Console console)
      throws IOException {
    Optional<PipelineResult> job =
        accepted.completeOnTimeout(Optional.empty(), SECONDS_TO_FINISH_SUBMITTING, SECONDS).join();
    if (job.isPresent()) {
      console.err().println("casebeam: cancelling the job, and waiting for its workers to stop");
      new Watch(job.get()).cancel();
    }
  }

  Optional<String> id() {
    return cluster.jobId(job);
  }

  void showConsoleAddress() {
    cluster.consoleAddress(job).ifPresent(page -> console.err().println("Console: " + page));
  }

  /** Says whether the job is done; if not, it has failed. Any other end throws. */
  boolean awaitSuccess(boolean quiet) throws IOException {
    State state;
    try {
      state = awaitEnd(quiet);
    } catch (IOException lostContact) {
      folder.handOver();
      throw lostContact;
    }
    if (state != State.DONE && state != State.FAILED) {
      throw Pipelines.unfinished(state);
    }
    return state == State.DONE;
  }

  IOException failure() {
    return new IOException(
        "the job failed: " + cluster.failure(job).orElse("the cluster's log says why"));
  }

  private State awaitEnd(boolean quiet) throws IOException {
    Watch watch = new Watch(job);
    if (!console.errIsTerminal() || quiet || !cluster.countsLive()) {
      return watch.awaitEnd(() -> {});
    }
    // The bar is drawn far more often than a service should be asked.
    AtomicLong found = new AtomicLong();
    AtomicLong solved = new AtomicLong();
    ProgressDisplay progress = new ProgressDisplay(console.err(), found::get, solved::get);
    try (progress) {
      return watch.awaitEnd(
          () -> {
            // A request that fails counts 0.
            found.accumulateAndGet(Counters.INPUT_BYTES.attempted(job), Math::max);
            solved.accumulateAndGet(Counters.SOLVED_BYTES.attempted(job), Math::max);
          });
    }
  }
}
