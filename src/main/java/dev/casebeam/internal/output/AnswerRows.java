package dev.casebeam.internal.output;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.RowFormat;
import dev.casebeam.problem.Output;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a row of each of a solver's answers, with the columns of {@code --table}. */
public final class AnswerRows implements AnswerListener.Queries {
  private static final int FLUSH_BYTES = 1 << 16;

  private final Output rows = new Output();
  private final RowFormat format;
  private final AnswerListener.Answers out;
  private final List<Output> labels;

  public AnswerRows(RowFormat format, String file, AnswerListener.Answers out) {
    this.format = format;
    this.out = out;
    labels = Column.OF_ANSWERS.stream().map(column -> format.label(column.name())).toList();
    format.appendText(file, labels.get(0));
  }

  @Override
  public void answered(AnswerListener.Query query, byte @Nullable [] answer) throws IOException {
    int start = rows.length();
    label(0);
    format.appendNumber(query.caseNumber(), label(1));
    format.appendNumber(query.number(), label(2));
    format.appendNumber(query.line(), label(3));
    if (answer == null) {
      format.appendNull(label(4));
    } else {
      format.appendText(answer, 0, answer.length, label(4));
    }
    format.endRow(start, rows);
    if (rows.length() >= FLUSH_BYTES) {
      flush();
    }
  }

  private Output label(int column) {
    return rows.append(labels.get(column).reserve(0), 0, labels.get(column).length());
  }

  public void flush() throws IOException {
    out.write(rows.reserve(0), rows.length());
    rows.setLength(0);
  }
}
