package dev.casebeam.problem.mobitel;

import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Problem;
import java.io.Serializable;
import java.util.List;

/** "Mobitel": which buttons type a word on a phone whose keys are permuted. */
public final class Mobitel implements Problem, Serializable {
  /**
   * A case's header.
   *
   * @param keys the key that each of the nine buttons acts as
   */
  public record Phone(List<Integer> keys) {}

  /** The problem's input as typed cases. A query is its word, capitals included. */
  public static Format<Phone, String> format() {
    return new MobitelFormat();
  }

  @Override
  public String name() {
    return "mobitel";
  }

  @Override
  public Layout layout() {
    return MobitelFormat.LAYOUT;
  }

  @Override
  public long maxContestQueries() {
    return 1;
  }

  @Override
  public Case readHeader(Cursor in) throws Fault {
    return new Keypad(MobitelFormat.readKeys(in));
  }
}
