package dev.casebeam.internal.parse;

import dev.casebeam.internal.rows.RowType;
import dev.casebeam.internal.text.DecodedText;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Problem;
import java.util.List;
import java.util.Optional;

/**
 * All that the steps know of a format: how its files are framed, and what a split of one becomes. A
 * problem gives one, and so does a declaration. One instance serves all threads.
 */
public interface Grammar {
  /** What users type: a name, or the path of a declaration. */
  String name();

  /** Text from which a worker can make this grammar again. It covers the {@link RowOptions}. */
  String reference();

  /** The tables that are written, of which a listener gets a writer for each. A solver has one. */
  default List<RowType> tables() {
    return List.of(RowType.ANSWERS);
  }

  /** Whether the answers are lines in a solver's own words. Otherwise they are rows. */
  default boolean answersInText() {
    return true;
  }

  /** The problem, for the commands that make up or shrink its inputs. */
  Optional<Problem> problem();

  /**
   * This grammar as it reads with these options.
   *
   * @throws dev.casebeam.internal.text.UsageException if it has no use for one of them
   */
  Grammar with(RowOptions options);

  /** A walk that reads no more of a text than it needs to find the items. */
  Framing skimmer(TextSource text, Mark mark);

  /**
   * Refuses to cut between the records of this level, if pieces cannot be made so.
   *
   * @param level empty for the usual one
   */
  void checkCanBeCut(String level);

  /** Cuts a text into pieces for a user's program, at a level that has been checked. */
  PieceCutter cutter(TextSource text, Mark mark, Rules rules, String level);

  /** Answers the text of the input that messages and rows call {@code file}. */
  Driver driver(TextSource text, String file, Mark mark, Rules rules);

  /** The same for a text that is read once, from its start. */
  default Driver driver(DecodedText text, String file, Rules rules) {
    return driver(text, file, text.mark(), rules);
  }
}
