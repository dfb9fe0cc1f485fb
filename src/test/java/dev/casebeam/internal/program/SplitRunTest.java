package dev.casebeam.internal.program;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.grammars.Grammars;
import dev.casebeam.internal.grammars.ProgramGrammar;
import dev.casebeam.internal.grammars.UserProgram;
import dev.casebeam.internal.parse.Piece;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.solve.SolvedSplit;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.testing.Reading;
import dev.casebeam.testing.Setup;
import dev.casebeam.testing.Stages;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.function.IOBiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SplitRunTest {
  @TempDir Path folder;

  @Test
  void progressFollowsWhatTheProgramIsFedAndEndsAtTheSizeOfTheSplit() throws IOException {
    // The piece is shorter by its four CRs.
    Path file = Files.writeString(folder.resolve("in"), "1 1\r\nt\r\n1\r\n0 0\r\n");
    UserProgram program = UserProgram.of("cat", "", "", "", List.of());
    String grammar = ProgramGrammar.of(Grammars.resolve("dj"), program).reference();
    List<Long> progress = new ArrayList<>();

    try (RunScope run = RunScope.open(PipelineOptionsFactory.create())) {
      Stages stages = new Stages(run);
      Split split = stages.link(stages.survey(Reading.input(grammar, file), Setup.DEFAULT)).get(0);
      IOBiConsumer<Piece, Store.Content> taker =
          (piece, output) -> {
            progress.add(run.bytesSolved.sum());
            output.writeTo(OutputStream.nullOutputStream());
            progress.add(run.bytesSolved.sum());
          };

      SplitRun.attempt(split, run, own -> SolvedSplit.withoutParts(split, own.cutAndRun(taker)));

      assertThat(progress, contains(0L, Files.size(file) - 4));
      assertThat(run.bytesSolved.sum(), is(Files.size(file)));
    }
  }
}
