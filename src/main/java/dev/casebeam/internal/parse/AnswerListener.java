package dev.casebeam.internal.parse;

import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a {@link Driver} finds.
 *
 * @param queries null unless they are wanted, which costs an allocation for each
 * @param needsUtf8 whether a solver's answer that is not UTF-8 makes its query a bad one
 */
public record AnswerListener(
    Answers answers, @Nullable Queries queries, Rejects rejects, boolean needsUtf8) {
  /** Drops the answers, and takes a bad query for a fault. */
  public static final AnswerListener NONE =
      new AnswerListener((bytes, length) -> {}, null, (query, reason, text) -> false, false);

  /** Takes the next whole answers. */
  public interface Answers {
    void write(byte[] bytes, int length) throws IOException;
  }

  /**
   * Takes a query with its answer, which has no line end and is null after a reject. A fault ends
   * the file.
   */
  public interface Queries {
    void answered(Query query, byte @Nullable [] answer) throws IOException, Fault;
  }

  /**
   * Takes a bad query with its text, and says whether to carry on with {@link Driver#REJECTED} as
   * its answer.
   */
  public interface Rejects {
    boolean reject(Query query, Diagnostic reason, String text) throws IOException;
  }

  public static AnswerListener writingTo(OutputStream out) {
    return NONE.withAnswers((bytes, length) -> out.write(bytes, 0, length));
  }

  public AnswerListener withAnswers(Answers other) {
    return new AnswerListener(other, queries, rejects, needsUtf8);
  }

  public AnswerListener withQueries(@Nullable Queries other) {
    return new AnswerListener(answers, other, rejects, needsUtf8);
  }

  public AnswerListener withRejects(Rejects other) {
    return new AnswerListener(answers, queries, other, needsUtf8);
  }

  /**
   * Where a query is.
   *
   * @param caseNumber from 1 in the file; 0 for a header that is rejected with its whole block
   * @param number from 1 in the case; 0 for the answer that ends a case
   * @param line its line in the input; for the answer that ends a whole case, the header's
   * @param offset where it starts in the text
   * @param endOffset where it ends in the text
   * @param headerOffset where its header starts in the text
   * @param answerOffset where its answer starts among the bytes that this listener is given
   */
  public record Query(
      long caseNumber,
      long number,
      long line,
      long offset,
      long endOffset,
      long headerOffset,
      long answerOffset) {}
}
