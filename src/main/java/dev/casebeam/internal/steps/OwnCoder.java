package dev.casebeam.internal.steps;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.jspecify.annotations.Nullable;

/**
 * Codes one of casebeam's own records as {@link Coders} would. Only the class travels in a job's
 * graph, and each process works out its coder once.
 */
public final class OwnCoder<T> extends CustomCoder<T> {
  private static final Map<Class<?>, Coder<?>> BY_TYPE = new ConcurrentHashMap<>();

  private final Class<T> type;

  private OwnCoder(Class<T> type) {
    this.type = type;
  }

  public static <T> OwnCoder<T> of(Class<T> type) {
    return new OwnCoder<>(type);
  }

  @SuppressWarnings("unchecked") // Each coder is kept under its own type.
  private Coder<T> coder() {
    return (Coder<T>) BY_TYPE.computeIfAbsent(type, Coders::forOwn);
  }

  @Override
  public void encode(T value, OutputStream out) throws IOException {
    coder().encode(value, out);
  }

  @Override
  public T decode(InputStream in) throws IOException {
    return coder().decode(in);
  }

  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    coder().verifyDeterministic();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OwnCoder<?> coder && type.equals(coder.type);
  }

  @Override
  public int hashCode() {
    return type.getName().hashCode();
  }
}
