package dev.casebeam.internal.storage;

import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.TextSource.Packing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/** A plain file of known size, read from any offset. */
public final class StoredText implements TextSource {
  private final Store store;
  private final String file;
  private final long size;
  private final Packing packing;
  private @Nullable SeekableByteChannel channel;
  private long channelOffset;

  /** Opens nothing until the first read. The {@code packing} is of what the file is a copy of. */
  public StoredText(Store store, String file, long size, Packing packing) {
    this.store = store;
    this.file = file;
    this.size = size;
    this.packing = packing;
  }

  /** The failure of a run whose input did not stay as it was. */
  public static IOException changed(String file) {
    return new Changed(file + " changed while it was being read");
  }

  /** Has a type, so that no step tries again. */
  public static final class Changed extends IOException {

    private Changed(String message) {
      super(message);
    }
  }

  @Override
  public int read(long offset, byte[] into, int start, int count) throws IOException {
    if (offset >= size) {
      return -1;
    }
    if (channel == null) {
      channel = (SeekableByteChannel) store.open(file);
    }
    if (offset != channelOffset) {
      channel.position(offset);
    }
    ByteBuffer room = ByteBuffer.wrap(into, start, (int) Math.min(count, size - offset));
    int read;
    do {
      read = channel.read(room);
    } while (read == 0);
    if (read < 0) {
      throw changed(file);
    }
    channelOffset = offset + read;
    return read;
  }

  @Override
  public Packing packing() {
    return packing;
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
