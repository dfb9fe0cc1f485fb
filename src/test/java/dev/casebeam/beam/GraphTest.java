package dev.casebeam.beam;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.casebeam.testing.Graph;
import dev.casebeam.testing.Sums;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;

class GraphTest {
  @Test
  void aProblemsPipelineIsSmallAndCommitsOnce() {
    Pipeline pipeline = Pipeline.create();
    pipeline
        .apply(Cases.read("dj", "in/*.in").withOutput("out/"))
        .apply(Solve.toParts())
        .apply(OrderedOutput.write());
    assertSmall(pipeline);
  }

  @Test
  void soIsTheReadmes() {
    Pipeline pipeline = Pipeline.create();
    Parsed<Sums.Name, Long> in = pipeline.apply(Cases.parse(new Sums()).from("in/*.in"));
    in.batches().apply(ParDo.of(new Sums.LabelFn())).apply(OrderedOutput.of(in).to("out/"));
    assertSmall(pipeline);
  }

  private static void assertSmall(Pipeline pipeline) {
    Graph graph = Graph.of(pipeline);

    assertThat(graph.steps().size(), lessThanOrEqualTo(30));
    assertThat(graph.shuffles(), lessThanOrEqualTo(6L));
    assertThat(graph.named("Commit"), is(1L));
  }
}
