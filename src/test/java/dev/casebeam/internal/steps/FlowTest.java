package dev.casebeam.internal.steps;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.casebeam.testing.Graph;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTest {
  @ParameterizedTest
  @CsvSource({"false, 3", "true, 0"})
  void fusingLeavesOutTheShufflesAndKeepsTheGroups(boolean fused, long shuffles) {
    Pipeline pipeline = Pipeline.create();
    Flow<byte[]> start = Flow.start(pipeline).fusedIf(fused);
    Flow<String> others = start.thenEach("Others", (one, run) -> List.of("a3", "c1"), String.class);

    PCollection<String> groups =
        start
            .thenEach("Words", (one, run) -> List.of("a2", "b1", "a1"), String.class)
            .spread("Spread", word -> word)
            .group("Group", FlowTest::initial)
            .then("Join", (words, run) -> joined(words, ""), String.class)
            .groupWith(others, "Both", FlowTest::initial)
            .map(words -> joined(words, " "), StringUtf8Coder.of())
            .toCollection();

    assertThat(Graph.of(pipeline).shuffles(), is(shuffles));
    PAssert.that(groups).containsInAnyOrder("a1a2 a3", "b1", "c1");
    pipeline.run().waitUntilFinish();
  }

  private static String initial(String word) {
    return word.substring(0, 1);
  }

  private static String joined(List<String> words, String gap) {
    return words.stream().sorted().collect(Collectors.joining(gap));
  }
}
