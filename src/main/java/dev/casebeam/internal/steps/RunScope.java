package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.Stores;
import java.io.Closeable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * What the steps of one run, and its launcher, share within one process. Each of them opens the
 * scope and closes it again, and all that it holds is freed when the last one has.
 */
public final class RunScope implements AutoCloseable {
  /**
   * A runner serializes both the steps and the options, so they can find each other only by the
   * options' ID. A scope is listed here only while it is open.
   */
  private static final Map<Long, RunScope> OPEN = new HashMap<>();

  private final PipelineOptions options;
  private final Store store;
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
  private final Map<String, Object> handedOver = new ConcurrentHashMap<>();
  private final List<Closeable> resources = new CopyOnWriteArrayList<>();
  private int users;

  // The direct runner shows a counter only when its bundle ends, too seldom for a progress bar.
  public final LongAdder bytesFound = new LongAdder();
  public final LongAdder bytesSolved = new LongAdder();

  public RunScope(PipelineOptions options, Store store) {
    this.options = options;
    this.store = store;
  }

  /** Joins the scope of these options, or starts it. The caller must close it. */
  public static RunScope open(PipelineOptions options) {
    synchronized (OPEN) {
      RunScope scope = of(options);
      scope.users++;
      OPEN.put(options.getOptionsId(), scope);
      return scope;
    }
  }

  /**
   * The scope that is open for these options or a copy of them, or else one for the caller alone.
   */
  public static RunScope of(PipelineOptions options) {
    synchronized (OPEN) {
      RunScope scope = OPEN.get(options.getOptionsId());
      return scope != null ? scope : new RunScope(options, new Stores(options));
    }
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (--users != 0) {
        return;
      }
      OPEN.remove(options.getOptionsId());
    }
    Uncheck.run(() -> IOUtils.close(resources.toArray(Closeable[]::new)));
  }

  /** Has a resource closed when the scope's last user has left. */
  public <T extends Closeable> T closing(T resource) {
    resources.add(resource);
    return resource;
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

  /** What a launcher and its job give each other without serializing it, by name. */
  Map<String, Object> handedOver() {
    return handedOver;
  }

  /** The run's one instance of a type, which the first caller makes. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return type.cast(shared.computeIfAbsent(type, unused -> maker.get()));
  }
}
