package dev.casebeam.internal.steps;

import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.split.Linker;
import dev.casebeam.internal.split.Survey;
import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A range's survey, with the source that it belongs to. */
public record SurveyedRange(Source source, Survey survey) {
  /** Links all ranges of one source, given in any order and perhaps twice, into its blocks. */
  public static List<Block> link(List<SurveyedRange> ranges) throws IOException {
    Source source = ranges.get(0).source();
    List<Survey> surveys =
        Order.restore(ranges.stream().map(SurveyedRange::survey).toList(), Survey::index);
    List<Checkpoint> starts;
    try (TextSource text = source.open()) {
      starts = Linker.link(surveys, source.ranges(), source.surveyor(text));
    }
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      Checkpoint end = i + 1 < starts.size() ? starts.get(i + 1) : null;
      blocks.add(new Block(source, i, starts.get(i), end));
    }
    return blocks;
  }
}
