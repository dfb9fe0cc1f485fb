package dev.casebeam.internal.parse;

import dev.casebeam.internal.declared.DeclaredProblem;
import dev.casebeam.internal.declared.RecordReader;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Fault;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives a row for each record of a declared format's last level, unless it is rejected. */
final class RecordDriver extends Driver {
  private final RecordFramer framer;
  private final RecordReader reader;

  RecordDriver(DeclaredProblem problem, TextSource source, Rules rules) {
    super(problem);
    reader = new RecordReader(problem);
    framer = new RecordFramer(reader, source, rules, false);
  }

  @Override
  Framing framing() {
    return framer;
  }

  @Override
  @Nullable Checkpoint answer(Checkpoint start, long end) throws Fault, IOException {
    framer.resume(start);
    while (framer.atItemBefore(end)) {
      if (answerStart >= FLUSH_BYTES) {
        flushWholeAnswers();
      } else if (framer.atQuery()) {
        answerQueries(end);
      } else {
        readBoundary();
      }
    }
    if (framer.atItem()) {
      return framer.checkpoint();
    }
    framer.takeEnd();
    return null;
  }

  private void readBoundary() throws Fault, IOException {
    long offset = framer.cursor().offset();
    Fault badField = framer.takeBoundary();
    if (badField != null && !framer.isUnderBadHeader()) {
      reject(badField, offset);
    }
    framer.moveOn();
  }

  /** The hot loop. */
  private void answerQueries(long end) throws Fault, IOException {
    if (framer.isUnderBadHeader()) {
      framer.skipQueriesOfCase(end);
      return;
    }
    RecordReader.Header block = framer.block();
    while (framer.atQuery() && framer.atItemBefore(end) && answerStart < FLUSH_BYTES) {
      answerQuery(block);
      queries++;
      framer.moveOn();
    }
  }

  private void answerQuery(RecordReader.@Nullable Header block) throws Fault, IOException {
    long offset = framer.cursor().offset();
    framer.takeQuery();
    try {
      reader.answer(block, out);
    } catch (Fault badField) {
      dropAnswer();
      reject(badField, offset);
      return;
    }
    if (!framer.isBroken()) {
      if (listener.queries() != null) {
        listener.queries().answered(framer.place(offset, bytes()), lastAnswer());
      }
      keepAnswer();
    }
  }

  private void reject(Fault fault, long offset) throws Fault, IOException {
    String text = reader.record.text(reader.charset);
    if (fault.isStructural()
        || !listener.rejects().reject(framer.place(offset, bytes()), fault.diagnostic(), text)) {
      throw fault;
    }
  }
}
