package dev.casebeam.internal.storage;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Does a task for many items at once. One step may need thousands of requests to a store. */
public final class Parallel {
  /** Stays below the 1,000 writes a second that a new bucket takes. */
  private static final int THREADS = 32;

  private Parallel() {}

  /** Gives the results in the items' order, or throws the failure of the earliest item with one. */
  public static <T, R extends @Nullable Object> List<R> map(List<T> items, IOFunction<T, R> task)
      throws IOException {
    return map(items, THREADS, task);
  }

  /** The same, with at most so many threads. */
  public static <T, R extends @Nullable Object> List<R> map(
      List<T> items, int maxThreads, IOFunction<T, R> task) throws IOException {
    List<FutureTask<R>> tasks =
        items.stream().map(item -> new FutureTask<>(() -> task.apply(item))).toList();
    int threads = Math.max(Math.min(maxThreads, tasks.size()), 1);
    // With the queue filled first, no thread has to be woken for each quick task.
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(threads, threads, 0, SECONDS, new LinkedBlockingQueue<>(tasks));
    try {
      pool.prestartAllCoreThreads();
      List<R> results = new ArrayList<>();
      for (FutureTask<R> result : tasks) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while waiting for other threads");
    } finally {
      pool.shutdownNow();
    }
  }
}
