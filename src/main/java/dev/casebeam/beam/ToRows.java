package dev.casebeam.beam;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.BlockOutcome;
import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.rows.RowFormat;
import dev.casebeam.internal.solve.SolvedBlock;
import dev.casebeam.internal.steps.Flow;
import dev.casebeam.internal.steps.OwnCoder;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.write.Screening;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** The transform behind {@link Solve#toRows}. */
public final class ToRows extends PTransform<PCollection<KV<CaseKey, CaseBlock>>, Rows> {
  ToRows() {
    super("Solve.ToRows");
  }

  @Override
  public Rows expand(PCollection<KV<CaseKey, CaseBlock>> blocks) {
    Flow<Block> labelled = Solve.take(blocks).map(ToRows::withRowsToo, OwnCoder.of(Block.class));
    Flow.Branches<SolvedBlock, Answer> answered =
        Screening.elementsOfGoodFiles(labelled, ToRows::answer, Answer.coder());
    return new Rows(
        answered.side(), Ending.afterCommits(Flow.of(answered.main()), blocks.getPipeline()));
  }

  private static Block withRowsToo(Block block) {
    Input input = block.input();
    return block.of(input.to(input.destination().withRowsToo(), input.workFolder()));
  }

  private static BlockOutcome answer(Block block, TextSource text, Consumer<Answer> out)
      throws IOException {
    String file = block.input().name();
    AnswerListener.Queries rows =
        (query, bytes) -> {
          String answer = bytes == null ? null : new String(bytes, UTF_8);
          out.accept(new Answer(file, query.caseNumber(), query.number(), query.line(), answer));
        };
    return block.read(
        block.text().driver(text, RowFormat.JSON), block.input().listener().withQueries(rows));
  }
}
