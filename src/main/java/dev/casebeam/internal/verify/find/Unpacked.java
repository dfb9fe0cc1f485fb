package dev.casebeam.internal.verify.find;

import dev.casebeam.internal.text.BulkInput;
import dev.casebeam.internal.text.DecodedText;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.Uncheck;

/** A file's bytes without their packing. Damage ends them, and broken I/O throws unchecked. */
final class Unpacked extends BulkInput {
  final DecodedText text;

  Unpacked(InputStream saved) throws IOException {
    text = DecodedText.unpackedOnly(saved);
  }

  @Override
  public int read(byte[] into, int start, int count) {
    return Uncheck.getAsInt(() -> text.read(into, start, count));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
