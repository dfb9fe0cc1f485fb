package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.Stores;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.beam.sdk.options.PipelineOptions;

/** What the steps of one run, and its launcher, share within one process. */
public final class RunScope {
  /** Nothing tells a worker that a run is over, so only the latest runs are remembered. */
  private static final int RUNS_KEPT = 64;

  private static final Map<Long, RunScope> BY_RUN = new LinkedHashMap<>(RUNS_KEPT, 1, true);

  private final PipelineOptions options;
  private final Store store;

  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();

  // The direct runner shows a counter only when its bundle ends, too seldom for a progress bar.
  public final LongAdder bytesFound = new LongAdder();
  public final LongAdder bytesSolved = new LongAdder();

  public RunScope(PipelineOptions options, Store store) {
    this.options = options;
    this.store = store;
  }

  /** The same for every copy that a runner makes of one run's options. */
  public static synchronized RunScope of(PipelineOptions options) {
    RunScope scope =
        BY_RUN.computeIfAbsent(
            options.getOptionsId(), id -> new RunScope(options, new Stores(options)));
    if (BY_RUN.size() > RUNS_KEPT) {
      BY_RUN.remove(BY_RUN.keySet().iterator().next());
    }
    return scope;
  }

  public PipelineOptions options() {
    return options;
  }

  public Store store() {
    return store;
  }

  /** Notes more text to be solved. */
  public void found(long bytes) {
    bytesFound.add(bytes);
    Counters.INPUT_BYTES.add(bytes);
  }

  /** The run's one instance of a type, which the first caller makes. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return type.cast(shared.computeIfAbsent(type, unused -> maker.get()));
  }
}
