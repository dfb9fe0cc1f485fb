package dev.casebeam.problem.cipher;

import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Problem;
import java.io.Serializable;

/** {@link Cipher} with an empty line after each case, as UVa 306 and POJ 1026 expect. */
public final class CipherUva implements Problem, Serializable {
  @Override
  public String name() {
    return "cipher-uva";
  }

  @Override
  public Layout layout() {
    return CipherFormat.LAYOUT;
  }

  @Override
  public Case readHeader(Cursor in) throws Fault {
    return new CipherCase(CipherFormat.readKey(in), true);
  }
}
