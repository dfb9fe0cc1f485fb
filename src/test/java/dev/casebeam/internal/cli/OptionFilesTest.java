package dev.casebeam.internal.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.text.Strictness;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The files in pipelines/, and options that come twice. */
class OptionFilesTest {
  @Test
  void theDirectFileRuns() throws IOException {
    assertThat(
        Cli.run("run", "dj", "testdata/dj/sample-1.in", "-q", "@pipelines/direct.options"),
        is(new Cli(0, Files.readString(Path.of("testdata/dj/sample-1.ans")), "")));
  }

  @Test
  void theFlinkFileYieldsToTheCommandLine() {
    FlinkPipelineOptions options =
        beamOptions(
                parse("@pipelines/flink.options", "--flinkMaster=127.0.0.1:1", "--parallelism=9"))
            .as(FlinkPipelineOptions.class);

    assertThat(options.getRunner().getName(), is(FlinkRunner.class.getName()));
    assertThat(options.getFlinkMaster(), is("127.0.0.1:1"));
    assertThat(options.getParallelism(), is(9));
  }

  @Test
  void theDataflowFileIsStrictUnlessOverridden() {
    assertThat(
        parse("@pipelines/dataflow.options").options.strictness.chosen(), is(Strictness.STRICT));
    assertThat(
        parse("@pipelines/dataflow.options", "--strict").options.strictness.chosen(),
        is(Strictness.STRICT));
    assertThat(
        parse("@pipelines/dataflow.options", "--strict=false").options.strictness.chosen(),
        is(Strictness.NORMAL));
  }

  @Test
  void theLastRunnerGetsItsDefaults() {
    PipelineOptions options =
        beamOptions(parse("@pipelines/flink.options", "--runner=DirectRunner"));

    assertThat(options.as(DirectOptions.class).isEnforceImmutability(), is(false));
  }

  @Test
  void aRepeatedListGrows() {
    PipelineOptions options = beamOptions(parse("--experiments=a", "--experiments=b,c"));

    assertThat(options.as(ExperimentalOptions.class).getExperiments(), contains("a", "b", "c"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileMayBeSavedByNotepad(Charset charset, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("options");
    Files.writeString(file, "\uFEFF-o \"č d\"\r\n# --strict\r\n-q @" + file + "\r\n", charset);

    assertThat(OptionFiles.expand("@" + file), contains("-o", "č d", "-q"));
  }

  @Test
  void anAtSignMayStartAName() {
    assertThat(
        OptionFiles.expand("@", "@missing", "@@LICENSE", "--", "@LICENSE"),
        contains("@", "@missing", "@LICENSE", "--", "@LICENSE"));
  }

  private static RunCommand parse(String... options) {
    RunCommand command = new RunCommand();
    new CommandLine(command)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(
            Stream.concat(Stream.of("dj", "a.in"), OptionFiles.expand(options).stream())
                .toArray(String[]::new));
    return command;
  }

  private static PipelineOptions beamOptions(RunCommand command) {
    return command.pipelineOptions();
  }
}
