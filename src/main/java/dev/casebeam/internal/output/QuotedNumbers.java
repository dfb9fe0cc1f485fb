package dev.casebeam.internal.output;

import dev.casebeam.internal.text.BulkOutput;
import dev.casebeam.problem.Output;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Puts the numbers of flat, compact JSON objects in quotes. BigQuery promises only a double's
 * precision for a bare number, and reads a quoted one exactly.
 */
public final class QuotedNumbers extends BulkOutput {
  private final Output quoted = new Output();
  private final OutputStream out;
  private boolean inString;
  private boolean escaped;
  private boolean inNumber;

  public QuotedNumbers(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    quoted.setLength(0);
    for (int i = start; i < start + length; i++) {
      byte next = bytes[i];
      if (inString || next == '"') {
        inString ^= next == '"' && !escaped;
        escaped = next == '\\' && !escaped;
      } else if (inNumber ? next == ',' || next == '}' : next == '-' || Character.isDigit(next)) {
        inNumber = !inNumber;
        quoted.append((byte) '"');
      }
      quoted.append(next);
    }
    out.write(quoted.reserve(0), 0, quoted.length());
  }
}
