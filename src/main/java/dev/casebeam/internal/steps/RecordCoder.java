package dev.casebeam.internal.steps;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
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
    Method[] accessors = access().accessors;
    try {
      for (int i = 0; i < accessors.length; i++) {
        components.get(i).encode(accessors[i].invoke(value), out);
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

  private Access access() throws CoderException {
    Access known = access;
    if (known == null) {
      known = new Access(type.getRawType());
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

  private static final class Access {
    final Method[] accessors;
    final Constructor<?> constructor;

    Access(Class<?> type) throws CoderException {
      RecordComponent[] parts = type.getRecordComponents();
      accessors = new Method[parts.length];
      Class<?>[] types = new Class<?>[parts.length];
      for (int i = 0; i < parts.length; i++) {
        accessors[i] = parts[i].getAccessor();
        accessors[i].setAccessible(true);
        types[i] = parts[i].getType();
      }
      try {
        constructor = type.getDeclaredConstructor(types);
        constructor.setAccessible(true);
      } catch (NoSuchMethodException e) {
        throw new CoderException(type + " has no canonical constructor", e);
      }
    }
  }
}
