package dev.casebeam.internal.steps;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a list only when it is first read. A runner that holds, copies or shuffles a batch then
 * handles one array, and not an object for each query.
 */
final class PackedListCoder<T> extends StructuredCoder<List<T>> {
  private final ListCoder<T> items;

  PackedListCoder(Coder<T> item) {
    items = ListCoder.of(item);
  }

  @Override
  public void encode(List<T> list, OutputStream out) throws IOException {
    byte[] bytes =
        list instanceof Packed<T> packed && packed.coder.equals(items)
            ? packed.bytes
            : CoderUtils.encodeToByteArray(items, list);
    ByteArrayCoder.of().encode(bytes, out);
  }

  @Override
  public List<T> decode(InputStream in) throws IOException {
    return new Packed<>(items, ByteArrayCoder.of().decode(in));
  }

  @Override
  public List<? extends Coder<?>> getCoderArguments() {
    return items.getCoderArguments();
  }

  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    items.verifyDeterministic();
  }

  private static final class Packed<T> extends AbstractList<T>
      implements RandomAccess, Serializable {
    private final ListCoder<T> coder;
    private final byte[] bytes;
    private transient volatile @Nullable List<T> decoded;

    Packed(ListCoder<T> coder, byte[] bytes) {
      this.coder = coder;
      this.bytes = bytes;
    }

    @Override
    public T get(int index) {
      return decoded().get(index);
    }

    @Override
    public int size() {
      return decoded().size();
    }

    private List<T> decoded() {
      List<T> known = decoded;
      if (known == null) {
        try {
          known = CoderUtils.decodeFromByteArray(coder, bytes);
        } catch (CoderException e) {
          throw new UncheckedIOException(e);
        }
        decoded = known;
      }
      return known;
    }
  }
}
