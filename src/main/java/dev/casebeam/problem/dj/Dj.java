package dev.casebeam.problem.dj;

import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Problem;
import java.io.Serializable;
import java.util.List;

/** "Computer DJ": the {@code k}-th letter of all words in order selects a song. */
public final class Dj implements Problem, Serializable {
  /**
   * A case's header.
   *
   * @param titles a title that is not UTF-8 is a fault here
   */
  public record Songs(List<String> titles, long queryCount) {}

  /** The problem's input as typed cases. A query is its {@code k}, which counts from 1. */
  public static Format<Songs, Long> format() {
    return new DjFormat();
  }

  @Override
  public String name() {
    return "dj";
  }

  @Override
  public Layout layout() {
    return DjFormat.LAYOUT;
  }

  @Override
  public Case readHeader(Cursor in) throws Fault {
    return DjFormat.readPlaylist(in, false);
  }
}
