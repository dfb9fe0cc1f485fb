package dev.casebeam.internal.steps;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/** Codes a record component by component. {@link Coders} makes these. */
final class RecordCoder<T> extends CustomCoder<T> {
  private final TypeDescriptor<T> type;

  /** Filled in afterwards, since a record may hold its own kind. */
  final ArrayList<Coder<@Nullable Object>> components = new ArrayList<>();

  private transient volatile @Nullable Access access;

  RecordCoder(TypeDescriptor<T> type) {
    this.type = type;
  }

  @Override
  public void encode(T value, OutputStream out) throws IOException {
    try {
      List<Method> accessors = access().accessors;
      for (int i = 0; i < accessors.size(); i++) {
        components.get(i).encode(accessors.get(i).invoke(value), out);
      }
    } catch (ReflectiveOperationException e) {
      throw new CoderException("cannot take apart a " + type, e);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The constructor is that of T.
  public T decode(InputStream in) throws IOException {
    @Nullable Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = components.get(i).decode(in);
    }
    try {
      return (T) access().constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new CoderException("cannot make a " + type, e);
    }
  }

  private Access access() throws NoSuchMethodException {
    Access known = access;
    if (known == null) {
      RecordComponent[] parts = type.getRawType().getRecordComponents();
      Class<?>[] types = Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new);
      known =
          new Access(
              Stream.of(parts).map(RecordComponent::getAccessor).toList(),
              type.getRawType().getDeclaredConstructor(types));
      known.accessors.forEach(accessor -> accessor.setAccessible(true));
      known.constructor.setAccessible(true);
      access = known;
    }
    return known;
  }

  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    // A record that holds its own kind comes back here, with the lock held.
    if (!Thread.holdsLock(components)) {
      synchronized (components) {
        verifyDeterministic(
            this, "each component of " + type + " must be", List.copyOf(components));
      }
    }
  }

  @Override
  public TypeDescriptor<T> getEncodedTypeDescriptor() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordCoder<?> coder && type.equals(coder.type);
  }

  @Override
  public int hashCode() {
    return type.getRawType().getName().hashCode();
  }

  private record Access(List<Method> accessors, Constructor<?> constructor) {}
}
