package dev.casebeam.internal.grammars;

import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Framing;
import dev.casebeam.internal.parse.Grammar;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.parse.RowOptions;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Problem;
import java.util.Optional;

/**
 * A format whose cases a user's program answers. The steps that read see only its framing, since
 * the queries are the program's to judge. The program itself is run by a stage of its own.
 */
public final class ProgramGrammar implements Grammar {
  private static final String PREFIX = "program:";

  private final Grammar format;
  private final UserProgram program;

  private ProgramGrammar(Grammar format, UserProgram program) {
    this.format = format;
    this.program = program;
  }

  /** Refuses a level at which the format cannot be cut. */
  public static Grammar of(Grammar format, UserProgram program) {
    format.checkCanBeCut(program.level());
    return new ProgramGrammar(format, program);
  }

  public static boolean isReference(String reference) {
    return reference.startsWith(PREFIX);
  }

  /** The program in a reference of this kind. */
  public static UserProgram programOf(String reference) {
    return UserProgram.decode(reference.substring(PREFIX.length(), reference.indexOf(' ')));
  }

  /** The reference of the format alone. */
  static String formatOf(String reference) {
    return reference.substring(reference.indexOf(' ') + 1);
  }

  static Grammar resolve(String reference, Grammar format) {
    return new ProgramGrammar(format, programOf(reference));
  }

  @Override
  public String name() {
    return format.name();
  }

  @Override
  public String reference() {
    return PREFIX + program.encoded() + " " + format.reference();
  }

  @Override
  public Optional<Problem> problem() {
    return format.problem();
  }

  @Override
  public Grammar with(RowOptions options) {
    return of(format.with(options), program);
  }

  @Override
  public Framing skimmer(TextSource text, Mark mark) {
    return format.skimmer(text, mark);
  }

  @Override
  public void checkCanBeCut(String level) {
    format.checkCanBeCut(level);
  }

  @Override
  public PieceCutter cutter(TextSource text, Mark mark, Rules rules, String level) {
    return format.cutter(text, mark, rules, level);
  }

  /** Checks the structure and gives no answers, which is what a dry run needs. */
  @Override
  public Driver driver(TextSource text, String file, Mark mark, Rules rules) {
    PieceCutter cutter = cutter(text, mark, rules, program.level());
    return (start, end, to) -> cutter.walk(start, end, Long.MAX_VALUE);
  }
}
