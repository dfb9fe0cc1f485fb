package dev.casebeam.internal.text;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose one way of reading is into an array. */
public abstract class BulkInput extends InputStream {
  @Override
  public abstract int read(byte[] into, int start, int count) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
