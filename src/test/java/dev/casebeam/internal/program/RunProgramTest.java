package dev.casebeam.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.casebeam.beam.Cases;
import dev.casebeam.beam.OrderedOutput;
import dev.casebeam.internal.cli.Cli;
import dev.casebeam.testing.Forms;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each case of the input has a title {@code tN}, which the programs print in one way or another.
 */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
class RunProgramTest {
  private static final int CASES = 30;
  private static final String INPUT = lines("1 1\nt%d\n1\n") + "0 0\n";
  private static final String TITLES = "--command=grep t";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"MARKED", "GZIP_OF_UTF16", "BGZIP"})
  void theOutputIsThatOfOneRunOnTheWholeInput(Forms form) throws IOException {
    Files.write(folder.resolve("in"), form.save(INPUT.replace("\n", "\r\n")));

    assertThat(run(TITLES), is(new Cli(0, lines("t%d\n"), "")));
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "GZIP", "BGZIP"})
  void aLocalRunOfSeveralFilesStartsFewerProcessesThanItHasSplits(Forms form) throws IOException {
    // Each case fills a split of the least size.
    String text = lines("1 8200\nt%d\n" + "1\n".repeat(8200)) + "0 0\n";
    Path starts = folder.resolve("starts");

    Cli result =
        Cli.run(
            "run",
            "dj",
            Files.write(folder.resolve("a"), form.save(text)),
            Files.write(folder.resolve("b"), form.save(text)),
            "-q",
            "--targetParallelism=1",
            "--command=echo >>'" + starts + "'; awk '/t/ { print ++n, $0 }'",
            "--renumber={} t");

    assertThat(result, is(new Cli(0, lines("%d t%<d\n").repeat(2), "")));
    assertThat(Files.readAllLines(starts).size(), is(lessThan(CASES)));
  }

  @Test
  void numbersAreContinuedAndOutputsSeparatedInAnyFormOfOutput() throws IOException {
    Files.writeString(folder.resolve("in"), INPUT);
    // Two numbers for each case, so that no count of cases could stand in for them.
    String command =
        "--command=awk '/t/ { if (n) print \"\"; print \"#\" ++n; print \"#\" ++n, $0 }'";

    Cli result = run(command, "--renumber=#{}", "--between=\\n", "-o", folder.resolve("out.gz"));

    assertThat(result, is(new Cli(0, "", "")));
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("out.gz")))) {
      assertThat(
          new String(in.readAllBytes(), UTF_8),
          is(
              IntStream.rangeClosed(1, CASES)
                  .mapToObj(n -> "#%d\n#%d t%d\n".formatted(2 * n - 1, 2 * n, n))
                  .collect(Collectors.joining("\n"))));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      value = {
        "awk '/t/ { print ++n }' @ -q @ in:1: the command's cases are not independent: line 2 of its output is \"2\" when the first cases are run together, and \"1\"",
        "head -2 @ -q @ line 3 of its output is missing when",
        "awk '/t/ { n++; if (!/t20/) print n }' @ --renumber={} @ --renumber needs numbers that go up by one",
        "awk '/t20/ { print \"no \" $0 >\"/dev/stderr\"; exit 4 }' | cat @ -q @ exit status 4 inside a pipe on the piece that starts here | no t20"
      })
  void aProgramThatFailsOrCannotBeSplitLeavesTheOldOutput(
      String command, String option, String words) throws IOException {
    Files.writeString(folder.resolve("in"), INPUT);
    Path output = Files.writeString(folder.resolve("out"), "old");

    Cli result =
        Cli.run(
            "run",
            "dj",
            folder.resolve("in"),
            "--splitSize=100",
            "--command=" + command,
            option,
            "--output=" + output);

    assertThat(result.err(), containsString(words));
    assertThat(result.status(), is(3));
    assertThat(Files.readString(output), is("old"));
  }

  /** The later piece would outlast this test's time limit. */
  @Test
  void aFailureEndsThePiecesAfterIt() throws IOException {
    // Each case is a piece of its own.
    String queries = "1\n".repeat(10_000);
    Path input =
        Files.writeString(
            folder.resolve("in"),
            Stream.of("a", "b", "bad", "slow")
                .map(title -> "1 10000\n" + title + "\n" + queries)
                .collect(Collectors.joining("", "", "0 0\n")));
    String command =
        ("--command=cd '" + folder + "'; read header; read title; case $title in")
            + " slow) touch started; sleep 999;;"
            + " bad) until test -e started; do sleep 0.01; done; exit 4;; esac";

    Cli result = Cli.run("run", "dj", input, "-q", "--targetParallelism=2", command);

    assertThat(result.err(), containsString("in:20005: the command ended with exit status 4"));
    assertThat(result.status(), is(3));
  }

  @Test
  void theStructureIsCheckedAndTheQueriesAreTheProgramsToJudge() {
    String odd = INPUT.replace("\n1\n", "\nany\n");

    assertThat(
        Cli.withInput(odd.getBytes(UTF_8), "run", "dj", "-", "-q", TITLES).out(),
        is(lines("t%d\n")));
    Cli cut =
        Cli.withInput(odd.replace("0 0\n", "").getBytes(UTF_8), "run", "dj", "-", "-q", TITLES);
    assertThat(cut.err(), containsString("may be cut short"));
    assertThat(cut, is(new Cli(1, "", cut.err())));
  }

  /** Each stream gets more than a pipe holds. The program reads only the start of its input. */
  @Test
  void nothingBlocksAndNothingOutlivesItsPiece() throws IOException {
    Files.writeString(
        folder.resolve("in"), ("1 50000\nt\n" + "1\n".repeat(50_000)).repeat(3) + "0 0\n");
    Path ids = folder.resolve("ids");
    String command =
        "--command=sleep 99 & echo $! >>'" + ids + "'; seq 50000 >&2; head -c 1 >/dev/null";

    assertThat(Cli.run("run", "dj", folder.resolve("in"), "-q", command), is(new Cli(0, "", "")));

    List<String> started = Files.readAllLines(ids);
    // Three for the check, and without --splitSize still one for each of these large cases.
    assertThat(started.size(), is(6));
    assertThat(
        started.stream()
            .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
            .flatMap(process -> process.info().command().stream())
            .toList(),
        is(empty()));
  }

  @Test
  void aStagedProgramRunsBesideItsFilesInAFolderThatGoesAfterwards() throws IOException {
    Files.writeString(folder.resolve("in"), INPUT);
    Path words = Files.writeString(folder.resolve("words"), "t\n");
    Path used = folder.resolve("used");
    Path program =
        Files.writeString(
            folder.resolve("solve"),
            "#!/bin/sh\npwd >'" + used + "'; test ! -x words && grep -f words\n");
    program.toFile().setExecutable(true);

    assertThat(
        run("--command=./solve", "--stage=" + program, "--stage=" + words),
        is(new Cli(0, lines("t%d\n"), "")));
    assertThat(Files.exists(Path.of(Files.readString(used).strip())), is(false));
  }

  @Test
  void anOutputIsNeverUpToDateSinceTheProgramMayHaveChanged() throws IOException {
    Files.writeString(folder.resolve("in"), INPUT);
    Path output = folder.resolve("out");
    for (String title : List.of("t7", "t8")) {
      Path script = Files.writeString(folder.resolve("script"), "/^" + title + "$/p");

      run("--command=sed -n -f '" + script + "'", "--skipUpToDate", "--output=" + output);

      assertThat(Files.readString(output), is(title + "\n"));
    }
  }

  @Test
  void aDeclaredFormatIsCutAtTheLevelThatIsNamed() throws IOException {
    Path format =
        Files.writeString(
            folder.resolve("f.yaml"),
            "levels: [{name: head, match: H, fields: {h: string, n: int}, count: n}, {name: row, fields: {v: int}}]");
    Path input = Files.writeString(folder.resolve("in"), "H 30\n" + lines("%d\n"));
    String command =
        "--command=read h n; while [ $n -gt 0 ]; do read v; echo $h$v; n=$((n - 1)); done";

    assertThat(
        Cli.run("run", format, input, "-q", "--splitSize=20", "--at=row", command),
        is(new Cli(0, lines("H%d\n"), "")));
  }

  @Test
  void aJavaPipelineHasTheSameOptions() throws IOException {
    Path input = Files.writeString(folder.resolve("in"), INPUT);
    Path script =
        Files.writeString(
            folder.resolve("count.awk"),
            "/t/ { if (n) printf \"-\"; printf \"\\n%d %s\", ++n, $0 }");
    Pipeline pipeline = Pipeline.create();

    pipeline
        .apply(
            Cases.read("dj", input.toString())
                .withSplitSize(100)
                .withOutput(folder + "/out")
                .solvedBy("awk -f count.awk")
                .withStagedFiles(script.toString())
                .withRenumbering("{} t")
                .withSeparator("-"))
        .apply(OrderedOutput.write());
    pipeline.run().waitUntilFinish();

    assertThat(Files.readString(folder.resolve("out")) + "-", is(lines("\n%d t%<d-")));
  }

  @ParameterizedTest
  @CsvSource({
    "--between=x, --strict, need --command",
    "--command=cat (, --strict, --command cannot start",
    "--command=cat, --renumber=Case, one {} for its number",
    "--command=cat, --at=case, --at is for a declared format",
    "--command=cat, --format=jsonl, a program's output is text",
    "--command=cat, --rejects=FOLDER/bad, a program's output is text",
    "--command=cat, --stage=FOLDER/absent, --stage takes a file",
    "--command=sh FOLDER/script, --output=FOLDER/script, the program's file"
  })
  void aBadCommandLineIsRefusedBeforeAnyWork(String option, String other, String words)
      throws IOException {
    Files.writeString(folder.resolve("in"), INPUT);
    Files.writeString(folder.resolve("script"), "cat");

    Cli result =
        run(
            option.replace("FOLDER", folder.toString()),
            other.replace("FOLDER", folder.toString()));

    assertThat(result.err(), containsString(words));
    assertThat(result.status(), is(2));
  }

  private Cli run(Object... options) {
    return Cli.run(
        Stream.concat(
                Stream.of("run", "dj", folder.resolve("in"), "-q", "--splitSize=100"),
                Stream.of(options))
            .toArray());
  }

  private static String lines(String format) {
    return IntStream.rangeClosed(1, CASES)
        .mapToObj(format::formatted)
        .collect(Collectors.joining());
  }
}
