package dev.casebeam.problem.cipher;

import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Problem;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;

/** "Cipher" from CERC 1995: apply a permutation to a message {@code k} times. */
public final class Cipher implements Problem, Serializable {
  /**
   * A case's header: the key.
   *
   * @param targets where one round moves the character at each position; they count from 1
   */
  public record Permutation(List<Integer> targets) {}

  /**
   * A query.
   *
   * @param text not padded, and of no more code points than the key has positions
   */
  public record Message(BigInteger rounds, String text) {}

  /** The problem's input as typed cases. */
  public static Format<Permutation, Message> format() {
    return new CipherFormat();
  }

  @Override
  public String name() {
    return "cipher";
  }

  @Override
  public Layout layout() {
    return CipherFormat.LAYOUT;
  }

  @Override
  public Case readHeader(Cursor in) throws Fault {
    return new CipherCase(CipherFormat.readKey(in), false);
  }
}
