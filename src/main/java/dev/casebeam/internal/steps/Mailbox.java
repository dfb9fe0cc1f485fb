package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Json;
import java.io.IOException;
import java.io.Serializable;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Takes one value between a launcher and its job, outside the job's graph, which must stay small.
 */
public record Mailbox<T>(String file, Class<T> type, boolean oneProcess) implements Serializable {
  /** The value lies in {@code file} as JSON, unless the workers are threads of this process. */
  public static <T> Mailbox<T> at(String file, Class<T> type, PipelineOptions options) {
    return new Mailbox<>(file, type, RunnerKind.isDirect(options));
  }

  public void put(RunScope run, T value) throws IOException {
    if (oneProcess) {
      run.handedOver().put(file, value);
    } else {
      Json.write(run.store(), file, value);
    }
  }

  public boolean isFilled(RunScope run) throws IOException {
    return oneProcess ? run.handedOver().containsKey(file) : run.store().status(file) != null;
  }

  /** In one process this empties the box, since the direct runner repeats no step. */
  public T take(RunScope run) throws IOException {
    return oneProcess
        ? type.cast(run.handedOver().remove(file))
        : Json.read(run.store(), file, type);
  }
}
