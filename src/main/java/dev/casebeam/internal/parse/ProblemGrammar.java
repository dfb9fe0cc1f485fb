package dev.casebeam.internal.parse;

import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.problem.Problem;
import java.util.Optional;

/** The grammar of a problem: its layout frames a file, and its cases answer the queries. */
public final class ProblemGrammar implements Grammar {
  private final Problem problem;

  public ProblemGrammar(Problem problem) {
    this.problem = problem;
  }

  @Override
  public String name() {
    return problem.name();
  }

  @Override
  public String reference() {
    return Problems.referenceTo(problem);
  }

  @Override
  public Optional<Problem> problem() {
    return Optional.of(problem);
  }

  @Override
  public Grammar with(RowOptions options) {
    if (!options.tables().isEmpty() || options.charset() != null) {
      String option = options.charset() != null ? "--charset" : "--rows";
      throw new UsageException(option + " is for a declared format, and " + name() + " is none");
    }
    return this;
  }

  @Override
  public Framing skimmer(TextSource text, Mark mark) {
    return new Framer(problem, text, Rules.LENIENT);
  }

  @Override
  public void checkCanBeCut(String level) {
    if (!level.isEmpty()) {
      throw new UsageException(
          "--at is for a declared format; " + name() + " is cut between its cases");
    }
  }

  @Override
  public PieceCutter cutter(TextSource text, Mark mark, Rules rules, String level) {
    return new CaseCutter(problem, text, mark.textStart(), rules);
  }

  @Override
  public Driver driver(TextSource text, String file, Mark mark, Rules rules) {
    return new CaseDriver(problem, text, file, rules);
  }
}
