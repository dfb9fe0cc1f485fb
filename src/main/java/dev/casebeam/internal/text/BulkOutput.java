package dev.casebeam.internal.text;

import java.io.IOException;
import java.io.OutputStream;

/** A stream whose one way of writing is from an array. */
public abstract class BulkOutput extends OutputStream {
  @Override
  public abstract void write(byte[] bytes, int start, int count) throws IOException;

  @Override
  public final void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }
}
