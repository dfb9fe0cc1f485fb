package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Json;
import dev.casebeam.internal.storage.Store;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Takes one value between a launcher and its job, outside the job's graph, which must stay small.
 */
public record Mailbox<T>(String file, Class<T> type, boolean oneProcess) implements Serializable {
  /** The direct runner repeats no step, so a value is taken once. */
  private static final Map<String, Object> IN_MEMORY = new ConcurrentHashMap<>();

  /** The value lies in {@code file} as JSON, unless the workers are threads of this process. */
  public static <T> Mailbox<T> at(String file, Class<T> type, PipelineOptions options) {
    return new Mailbox<>(file, type, RunnerKind.isDirect(options));
  }

  public void put(Store store, T value) throws IOException {
    if (oneProcess) {
      IN_MEMORY.put(file, value);
    } else {
      Json.write(store, file, value);
    }
  }

  public boolean isFilled(Store store) throws IOException {
    return oneProcess ? IN_MEMORY.containsKey(file) : store.status(file) != null;
  }

  public T take(Store store) throws IOException {
    return oneProcess ? type.cast(IN_MEMORY.remove(file)) : Json.read(store, file, type);
  }
}
