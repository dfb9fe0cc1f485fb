package dev.casebeam.internal.storage;

import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.TextSource.Packing;
import java.io.IOException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A plain file of known size, read from any offset. */
public final class StoredText implements TextSource {
  private final Store store;
  private final String file;
  private final long size;
  private final Packing packing;
  private @Nullable TextSource opened;

  /** Opens nothing until the first read. The {@code packing} is of what the file is a copy of. */
  public StoredText(Store store, String file, long size, Packing packing) {
    this.store = store;
    this.file = file;
    this.size = size;
    this.packing = packing;
  }

  /** The failure of a run whose input did not stay as it was. No step tries again. */
  public static final class Changed extends IOException {
    public Changed(String file) {
      super(file + " changed while it was being read");
    }
  }

  @Override
  public int read(long offset, byte[] into, int start, int count) throws IOException {
    if (offset >= size) {
      return -1;
    }
    opened = opened == null ? store.open(file) : opened;
    int read = opened.read(offset, into, start, (int) Math.min(count, size - offset));
    if (read < 0) {
      throw new Changed(file);
    }
    return read;
  }

  @Override
  public Packing packing() {
    return packing;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened);
  }
}
