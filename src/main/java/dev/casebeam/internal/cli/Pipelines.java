package dev.casebeam.internal.cli;

import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.steps.Progress;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Creates a command's pipeline, and runs it where the workers are threads of this process. */
final class Pipelines {
  private Pipelines() {}

  /** A runner checks its options here, and Beam buries a refusal under reflection's exceptions. */
  static Pipeline create(PipelineOptions options) {
    try {
      return Pipeline.create(options);
    } catch (RuntimeException e) {
      String refusal =
          ExceptionUtils.getThrowableList(e).stream()
              .filter(IllegalArgumentException.class::isInstance)
              .map(Throwable::getMessage)
              .filter(Objects::nonNull)
              .map(String::strip)
              .collect(Collectors.joining(": "));
      boolean brokenIo = ExceptionUtils.indexOfType(e, IOException.class) >= 0;
      throw brokenIo || refusal.isEmpty() ? e : new UsageException(refusal);
    }
  }

  static void runInThisProcess(Pipeline pipeline, Console console, boolean quiet)
      throws IOException {
    ProgressDisplay progress =
        console.errIsTerminal() && !quiet
            ? new ProgressDisplay(console.err(), Progress::found, Progress::solved)
            : null;
    try (progress) {
      State state = pipeline.run().waitUntilFinish();
      if (state != State.DONE) {
        throw unfinished(state);
      }
    }
  }

  static IOException unfinished(State state) {
    return new IOException("the job did not finish; its last state was " + state);
  }
}
