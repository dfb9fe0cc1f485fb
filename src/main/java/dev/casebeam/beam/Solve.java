package dev.casebeam.beam;

import dev.casebeam.internal.steps.Lane;
import dev.casebeam.internal.steps.SolvedBlock;
import dev.casebeam.internal.transforms.Counters;
import dev.casebeam.internal.transforms.JsonCoder;
import dev.casebeam.internal.transforms.Steps;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Answers the queries of {@link CaseBlock}s in parallel. Apply only one of these transforms to a
 * read, since the read's temporary files are deleted when its answers are out.
 */
public final class Solve {
  private Solve() {}

  /** Writes each block's answers to a temporary file, for {@link OrderedOutput} to put in order. */
  public static PTransform<PCollection<KV<CaseKey, CaseBlock>>, PCollection<Part>> toParts() {
    return new ToParts();
  }

  /**
   * Gives one {@link Answer} for each query of each file without a fault. That takes two passes,
   * since a file's last line can spoil it. The direct runner holds all answers in memory. If an
   * output is set, it is written too, as by {@link OrderedOutput}.
   */
  public static ToRows toRows() {
    return new ToRows(true);
  }

  private static final class ToParts
      extends PTransform<PCollection<KV<CaseKey, CaseBlock>>, PCollection<Part>> {
    private static final long serialVersionUID = 1;

    ToParts() {
      super("Solve.ToParts");
    }

    @Override
    public PCollection<Part> expand(PCollection<KV<CaseKey, CaseBlock>> blocks) {
      Coder<Part> coder = JsonCoder.of(Part.class);
      if (!Steps.inProcess(blocks.getPipeline().getOptions())) {
        return Steps.inParallel(
            "Solve",
            blocks,
            coder,
            (block, out) -> out.accept(part(block.getValue().block().solve())));
      }
      PCollection<Lane> lanes =
          Steps.perKey(
              "Plan",
              blocks,
              block -> block.getValue().block().source().input().key(),
              JsonCoder.of(Lane.class),
              (file, out) ->
                  Lane.plan(file.stream().map(block -> block.getValue().block()).toList())
                      .forEach(out));
      return Steps.inParallel(
          "Solve",
          lanes,
          coder,
          (lane, out) -> lane.solve().forEach(solved -> out.accept(part(solved))));
    }

    private static Part part(SolvedBlock solved) {
      return new Part(Counters.count(solved));
    }
  }
}
