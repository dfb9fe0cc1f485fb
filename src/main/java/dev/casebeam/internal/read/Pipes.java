package dev.casebeam.internal.read;

import dev.casebeam.internal.storage.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The pipes that a launcher has left open for a step in its own process, each under the name of a
 * file that does not exist. A pipe can be read once, so no step may try it again.
 */
public final class Pipes {
  /** Of a pipe, which may have no end. */
  public static final Store.Status STATUS = new Store.Status(Long.MAX_VALUE, "pipe", false);

  private static final Map<String, Pipe> BY_FILE = new ConcurrentHashMap<>();

  private record Pipe(Supplier<InputStream> start, AtomicReference<@Nullable InputStream> rest) {}

  private Pipes() {}

  /** Takes a pipe over, of which the {@code start} has been read. */
  public static void add(String file, byte[] start, InputStream rest) {
    BY_FILE.put(file, new Pipe(() -> new ByteArrayInputStream(start), new AtomicReference<>(rest)));
  }

  public static boolean has(String file) {
    return BY_FILE.containsKey(file);
  }

  /** Reads a file, or as much of a pipe as tells its encoding. */
  static InputStream peek(String file, Store store) throws IOException {
    Pipe pipe = BY_FILE.get(file);
    return pipe == null ? store.read(file) : pipe.start.get();
  }

  /** Reads a file, or a pipe for its one time. */
  public static InputStream read(String file, Store store) throws IOException {
    Pipe pipe = BY_FILE.get(file);
    if (pipe == null) {
      return store.read(file);
    }
    InputStream rest = pipe.rest.getAndSet(null);
    if (rest == null) {
      throw new IOException("a pipe cannot be read a second time");
    }
    return new SequenceInputStream(pipe.start.get(), rest);
  }
}
