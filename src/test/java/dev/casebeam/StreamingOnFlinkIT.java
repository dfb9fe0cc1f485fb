package dev.casebeam;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.casebeam.beam.BatchKey;
import dev.casebeam.beam.Cases;
import dev.casebeam.beam.FileResult;
import dev.casebeam.beam.OrderedOutput;
import dev.casebeam.beam.Parsed;
import dev.casebeam.testing.Sums;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Watch;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arriving files on Flink embedded in this process, whose workers share the test's flags. */
class StreamingOnFlinkIT {
  private static final AtomicBoolean RELEASED = new AtomicBoolean();
  private static final AtomicInteger COMMITS_OF_FIRST = new AtomicInteger();

  @TempDir Path in;
  @TempDir Path out;
  @TempDir Path checkpoints;

  /**
   * The file a.in has one part in a checkpoint, and its other lines still to come. The job then
   * commits it and crashes, so the restarted job needs that part again.
   */
  @Test
  void commitsEachFileWhileItRunsAndSurvivesARestartBetweenACommitAndItsCheckpoint()
      throws Exception {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--runner=FlinkRunner",
                    "--parallelism=1",
                    // Beam passes the watermark on only if bundles end between checkpoints.
                    "--maxBundleTimeMills=20",
                    "--checkpointingInterval=300",
                    "--attachedMode=false",
                    "--stateBackend=filesystem",
                    "--stateBackendStoragePath=" + checkpoints.toUri(),
                    "--numberOfExecutionRetries=1",
                    "--executionRetryDelay=0")
                .create());
    Parsed<Sums.Name, Long> parsed =
        pipeline
            .apply(
                FileIO.match()
                    .filepattern(in + "/*.in")
                    .withEmptyMatchTreatment(EmptyMatchTreatment.ALLOW)
                    .continuously(Duration.millis(100), Watch.Growth.never()))
            .apply(Cases.parse(new Sums()).withSplitSize(12));
    parsed
        .batches()
        .apply(Filter.by(batch -> !batch.getValue().header().text().equals("dropped")))
        .apply(ParDo.of(new Sums.LabelFn()))
        .apply(ParDo.of(new HoldFn()))
        .apply(OrderedOutput.of(parsed).to(out + "/"))
        .apply(MapElements.into(TypeDescriptors.integers()).via(StreamingOnFlinkIT::crashOnce));
    arrive("filtered.in", "> dropped\n4\n> kept\n5\n");

    PipelineResult job = pipeline.run();
    try {
      await(job, () -> TestFiles.names(out).equals(List.of("filtered.ans")));
      assertThat(Files.readString(out.resolve("filtered.ans")), is("kept 5\n"));

      arrive("a.in", "> first\n1\n2\n> held\n3\n");
      await(job, this::hasPart);
      // Once the third checkpoint from now has begun, one that has the part is complete.
      long taken = latestCheckpoint();
      await(job, () -> latestCheckpoint() > taken + 2);
      RELEASED.set(true);
      await(job, () -> COMMITS_OF_FIRST.get() == 2);
      assertThat(Files.readString(out.resolve("a.ans")), is("first 1\nfirst 2\nheld 3\n"));

      arrive("b.in", "> kept\n4\n> kept\n5\n");
      await(job, () -> TestFiles.names(out).equals(List.of("a.ans", "b.ans", "filtered.ans")));
      assertThat(Files.readString(out.resolve("b.ans")), is("kept 4\nkept 5\n"));
    } finally {
      job.cancel();
    }
  }

  private void arrive(String name, String text) throws IOException {
    Files.move(Files.writeString(in.resolve("draft"), text), in.resolve(name));
  }

  private boolean hasPart() throws IOException {
    try (Stream<Path> files = Files.walk(out)) {
      return files.anyMatch(file -> file.getFileName().toString().startsWith("part-"));
    }
  }

  /** Flink keeps each in a folder {@code JOB/chk-NUMBER}, and takes one at a time. */
  private long latestCheckpoint() throws IOException {
    return TestFiles.names(checkpoints.resolve(TestFiles.names(checkpoints).get(0))).stream()
        .filter(name -> name.startsWith("chk-"))
        .mapToLong(name -> Long.parseLong(name.substring("chk-".length())))
        .max()
        .orElse(0);
  }

  private void await(PipelineResult job, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (!condition.call()) {
      assertThat(
          "gave up, with " + TestFiles.names(out),
          !job.getState().isTerminal() && System.nanoTime() < deadline);
      Thread.sleep(20);
    }
  }

  private static int crashOnce(FileResult result) {
    if (result.file().endsWith("a.in") && COMMITS_OF_FIRST.incrementAndGet() == 1) {
      throw new IllegalStateException("a crash that the test wants");
    }
    return 0;
  }

  /** Keeps the line "held 3" in its state until it is released. */
  private static final class HoldFn
      extends DoFn<KV<BatchKey, List<String>>, KV<BatchKey, List<String>>> {
    private static final long serialVersionUID = 1;

    @TimerId("poll")
    private final TimerSpec pollSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @ProcessElement
    public void process(ProcessContext context, @TimerId("poll") Timer poll) {
      if (context.element().getValue().equals(List.of("held 3"))) {
        poll.offset(Duration.millis(20)).setRelative();
      } else {
        context.output(context.element());
      }
    }

    @SuppressWarnings({"unused", "EffectivelyPrivate"}) // Beam calls it.
    @OnTimer("poll")
    public void poll(OnTimerContext context, @Key BatchKey key, @TimerId("poll") Timer poll) {
      if (RELEASED.get()) {
        context.output(KV.of(key, List.of("held 3")));
      } else {
        poll.offset(Duration.millis(20)).setRelative();
      }
    }
  }
}
