package dev.casebeam.internal.steps;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.casebeam.testing.Graph;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTest {
  private final Pipeline pipeline = Pipeline.create();
  private final RunScope scope = RunScope.open(pipeline.getOptions());

  @AfterEach
  void closeScope() {
    scope.close();
  }

  @ParameterizedTest
  @CsvSource({"false, 3", "true, 0"})
  void fusingLeavesOutTheShufflesAndKeepsTheGroups(boolean fused, long shuffles) {
    Flow<byte[]> start = fused ? Flow.start(pipeline).fused(2) : Flow.start(pipeline);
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

  @Test
  void aFusedStepTakesItsElementsSideBySideAndItsCountersReachTheRunner() {
    Flow<String> words =
        Flow.start(pipeline)
            .fused(2)
            .thenEach("Words", (one, run) -> List.of("a", "b"), String.class)
            .spread("Spread", word -> word)
            .then("Meet", FlowTest::meetAndCount, String.class)
            .shared();

    PCollection<String> all =
        words
            .groupWith(words.map(word -> word + word, StringUtf8Coder.of()), "Both", word -> "")
            .map(both -> joined(both, " "), StringUtf8Coder.of())
            .toCollection();

    PAssert.that(all).containsInAnyOrder("a aa b bb");
    PipelineResult result = pipeline.run();
    result.waitUntilFinish();
    assertThat(Counters.FILES.attempted(result), is(2L));
  }

  private static String meetAndCount(String word, RunScope run) {
    Phaser both = run.shared(Phaser.class, () -> new Phaser(2));
    assertDoesNotThrow(() -> both.awaitAdvanceInterruptibly(both.arrive(), 1, TimeUnit.MINUTES));
    Counters.FILES.add(1);
    return word;
  }

  private static String initial(String word) {
    return word.substring(0, 1);
  }

  private static String joined(List<String> words, String gap) {
    return words.stream().sorted().collect(Collectors.joining(gap));
  }
}
