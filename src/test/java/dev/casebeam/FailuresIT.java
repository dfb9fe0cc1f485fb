package dev.casebeam;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.internal.cli.Cli;
import dev.casebeam.testing.Example;
import dev.casebeam.testing.Gated;
import dev.casebeam.testing.Launched;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the real process does, and leaves behind, when its surroundings fail. */
class FailuresIT {
  @TempDir Path folder;
  @TempDir Path gate;

  private Path output;

  @BeforeEach
  void writeInputAndOlderOutput() throws IOException {
    Files.write(folder.resolve("x.in"), Gated.example(gate, 200_000).bytes());
    output = Files.writeString(folder.resolve("x.ans"), "old");
  }

  private Launched heldInMidRun() throws Exception {
    ProcessBuilder command =
        Launched.casebeam(
            "run", "gated", folder.resolve("many.in"), "-o", output, "-q", "--splitSize=1k");
    Launched run = new Launched(Launched.interruptible(Gated.visibleTo(command)));
    run.awaitCondition(() -> Gated.holds(gate, run.process().pid()));
    return run;
  }

  private String writeManyCases() throws IOException {
    Example small = Gated.example(gate, 1000);
    Files.writeString(folder.resolve("many.in"), small.input().repeat(20));
    return small.answer().repeat(20);
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130"})
  void aSignalRemovesTheTemporaryFiles(String signal, int status) throws Exception {
    writeManyCases();
    try (Launched run = heldInMidRun()) {
      Launched.run(Launched.shell(folder, "kill -" + signal + " " + run.process().pid()));
      assertThat(run.await(), is(new Launched.Result(status, "", "")));
    }
    assertThat(TestFiles.names(folder), contains("many.in", "x.ans", "x.in"));
    assertThat(Files.readString(output), is("old"));
  }

  @Test
  void killLeavesTheOldOutputAndLeftoversThatConfuseNoLaterRun() throws Exception {
    String answer = writeManyCases();
    try (Launched run = heldInMidRun()) {
      run.process().destroyForcibly().waitFor();
    }
    assertThat(Files.readString(output), is("old"));
    List<String> left = TestFiles.names(folder);
    assertThat(left, contains(startsWith(".casebeam-"), is("many.in"), is("x.ans"), is("x.in")));

    Gated.open(gate);
    assertThat(
        shell("\"$CASEBEAM\" run gated '**/m*' -o x.ans -q"), is(new Launched.Result(0, "", "")));
    assertThat(Files.readString(output), is(answer));
    assertThat(TestFiles.names(folder), is(left));
  }

  @Test
  void twoRunsInOneFolderLeaveEachOtherAlone() throws Exception {
    String answer = writeManyCases();
    try (Launched held = heldInMidRun()) {
      assertThat(
          Cli.run("run", "dj", "testdata/dj/sample-1.in", "-o", folder + "/").status(), is(0));
      Gated.open(gate);
      assertThat(held.await().status(), is(0));
    }
    assertThat(Files.readString(output), is(answer));
    assertThat(TestFiles.names(folder), contains("many.in", "sample-1.ans", "x.ans", "x.in"));
  }

  @Test
  void aFullDiskGetsAPlainMessage() throws Exception {
    Gated.open(gate);
    assertThat(
        shell("\"$CASEBEAM\" solve gated x.in >/dev/full"),
        is(new Launched.Result(3, "", "casebeam: No space left on device\n")));
    // A limit on file size fails a write to a part as a full disk would.
    assertThat(
        shell(
            "\"$CASEBEAM\" run --help >/dev/null; ulimit -f 600; \"$CASEBEAM\" run gated x.in -o x.ans -q --splitSize=64k"),
        is(new Launched.Result(3, "", "x.in: failed: File too large\n")));
    assertThat(TestFiles.names(folder), contains("x.ans", "x.in"));
    assertThat(Files.readString(output), is("old"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "solve"})
  void aClosedPipeEndsTheRunInSilence(String command) throws Exception {
    Gated.open(gate);
    assertThat(
        shell(
            "set -o pipefail; TMPDIR=$PWD \"$CASEBEAM\" "
                + command
                + " gated <(cat x.in) | head -n 1"),
        is(new Launched.Result(3, "1\n", "")));
    assertThat(TestFiles.names(folder), contains("x.ans", "x.in"));
  }

  @Test
  void aHugeTokenIsRefusedInASmallHeap() throws Exception {
    Launched.Result result =
        shell(
            "{ echo 1 1; head -c 300000000 /dev/zero | tr '\\0' t; } >huge.in; CASEBEAM_OPTS=-Xmx64m \"$CASEBEAM\" run dj huge.in -q");
    assertThat(
        result.err(), startsWith("huge.in:2:1: expected a title (at most 65536 bytes), found"));
    assertThat(result.status(), is(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"y", "y\n+"})
  void anEndlessRecordOfShortLinesIsRefusedInASmallHeap(String repeated) throws Exception {
    Files.writeString(
        folder.resolve("f.yaml"),
        "lines: {fold: '[+]'}\nlevels: [{name: r, match: r, continued: y, fields: {x: {type: string, rest: true}}}]\n");

    Launched.Result result =
        shell(
            "{ echo r; yes '"
                + repeated
                + "' 2>/dev/null; } | CASEBEAM_OPTS=-Xmx200m \"$CASEBEAM\" solve f.yaml");

    assertThat(result.err(), containsString(":1:1: expected a record of at most 16 MiB"));
    assertThat(result.status(), is(1));
  }

  @Test
  void buffersFitASmallHeapOnManyCores() throws Exception {
    String line = "1 ".repeat(1000) + "\n";
    Files.writeString(folder.resolve("x.in"), "1 20000000\na\n" + line.repeat(20_000) + "0 0\n");

    assertThat(
        shell(
            "CASEBEAM_OPTS='-XX:ActiveProcessorCount=32 -Xmx96m' \"$CASEBEAM\" run dj x.in -o x.ans -q"),
        is(new Launched.Result(0, "", "")));
    assertThat(Files.size(output), is(40_000_001L));
  }

  private Launched.Result shell(String script) throws Exception {
    return Launched.run(Gated.visibleTo(Launched.shell(folder, script)));
  }
}
