package dev.casebeam.internal.gcp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.internal.cli.Cli;
import dev.casebeam.internal.launch.Console;
import dev.casebeam.internal.parse.ProblemGrammar;
import dev.casebeam.internal.run.Run;
import dev.casebeam.internal.run.RunOptions;
import dev.casebeam.internal.run.RunRequest;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Line;
import dev.casebeam.problem.Output;
import dev.casebeam.problem.Problem;
import dev.casebeam.testing.FakeBigQuery;
import dev.casebeam.testing.FakeGcs;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The command line with {@code --table}. */
class RunToTableTest {
  private static final String GOOD = "gs://bucket/in/good.in";
  private static final String OTHER = "gs://bucket/in/other.in";

  private FakeGcs gcs;
  private FakeBigQuery bigQuery;

  @BeforeEach
  void start() throws IOException {
    gcs = new FakeGcs("bucket");
    bigQuery = new FakeBigQuery(gcs);
    gcs.put(GOOD, "1 1\nA\n1\n0 0\n");
  }

  @AfterEach
  void stop() {
    bigQuery.close();
    gcs.close();
  }

  @Test
  void loadsNullForARejectedQueryAndAlsoWritesTheOutput() {
    gcs.put(GOOD, "2 3\nA \"é\"\n1 x\n2\n1 1\nC\n7\n0 0\n");

    Cli result =
        run(
            "dj",
            GOOD,
            "-o",
            "gs://bucket/out/",
            "--rejects=gs://bucket/rejects.jsonl",
            "--splitSize=8");

    assertThat(result.err(), result.status(), equalTo(0));
    assertThat(
        bigQuery.rows(),
        contains(
            GOOD + "|1|1|3|A", GOOD + "|1|2|3|null", GOOD + "|1|3|4|\"é\"", GOOD + "|2|1|7|C"));
    assertThat(gcs.text("gs://bucket/out/good.ans"), equalTo("A\n!REJECTED\n\"é\"\n\nC\n\n"));
    assertThat(gcs.text("gs://bucket/rejects.jsonl").lines().toList(), hasSize(1));
    assertThat(
        gcs.names(), contains(GOOD, "gs://bucket/out/good.ans", "gs://bucket/rejects.jsonl"));
  }

  @Test
  void aRerunNeitherDoublesNorErasesRowsUnasked() {
    assertThat(run("dj", GOOD), equalTo(new Cli(0, "", "")));

    Cli again = run("dj", GOOD);
    assertThat(again.status(), equalTo(2));
    assertThat(again.err(), startsWith("casebeam: " + FakeBigQuery.TABLE + " already has rows;"));
    assertThat(bigQuery.rows(), hasSize(1));

    assertThat(run("dj", GOOD, "--writeDisposition=WRITE_APPEND").status(), equalTo(0));
    assertThat(bigQuery.rows(), hasSize(2));

    gcs.put(GOOD, "0 0\n");
    assertThat(run("dj", GOOD, "--writeDisposition=WRITE_TRUNCATE").status(), equalTo(0));
    assertThat(bigQuery.rows(), empty());
  }

  @Test
  void loadsNothingUnlessEveryInputIsGood() {
    gcs.put(OTHER, "1 1\nB\nx\n0 0\n");
    Cli faulty = run("dj", GOOD, OTHER, "--writeDisposition=WRITE_TRUNCATE");
    assertThat(
        faulty.err(), allOf(startsWith(OTHER + ":3:"), containsString("nothing was loaded")));
    assertThat(faulty.status(), equalTo(1));

    gcs.fail("other.in.*alt=media", Integer.MAX_VALUE, 403);
    Cli unreadable = run("dj", GOOD, OTHER, "-o", "gs://bucket/out/");
    assertThat(unreadable.err(), startsWith(OTHER + ": failed: "));
    assertThat(unreadable.status(), equalTo(3));

    assertThat(bigQuery.loads(), empty());
    assertThat(gcs.names(), contains(GOOD, OTHER, "gs://bucket/out/good.ans"));
  }

  @Test
  void aCaseWithoutQueriesGivesTheRowOfItsEnd() throws IOException {
    gcs.put(GOOD, "> empty\n");
    RunOptions given =
        CommandLine.populateCommand(new RunOptions(), "-q", "--table=" + FakeBigQuery.TABLE);
    RunRequest request = given.toRequest(new ProblemGrammar(new Closing()), List.of(GOOD));

    assertThat(new Run(request, bigQuery.options(), Console.system()).execute(), equalTo(0));
    assertThat(bigQuery.rows(), contains(endsWith("|closed")));
  }

  private static final class Closing implements Problem, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public String name() {
      return "closing";
    }

    @Override
    public Layout layout() {
      return Layout.byLine(Layout.Query.LINE, line -> Line.Kind.HEADER);
    }

    @Override
    public Case readHeader(Cursor in) throws Fault {
      in.restOfLine(99);
      return new Case() {
        @Override
        public void answer(Cursor query, Output out) {
          throw new AssertionError("there are no queries");
        }

        @Override
        public void end(Cursor trailer, Output out) {
          out.append("closed");
        }
      };
    }
  }

  @Test
  void aDeclaredFormatKeepsEveryDigitInTheTableAndBareNumbersInItsOutput(@TempDir Path folder)
      throws IOException {
    Path format =
        Files.writeString(folder.resolve("f.yaml"), "levels: [{name: row, fields: {n: int}}]");
    gcs.put(GOOD, "9007199254740993\n");

    assertThat(run(format.toString(), GOOD, "-o", "gs://bucket/out"), equalTo(new Cli(0, "", "")));
    assertThat(bigQuery.rows(), contains("9007199254740993"));
    assertThat(gcs.text("gs://bucket/out"), equalTo("{\"n\":9007199254740993}\n"));
  }

  @Test
  void aFailedLoadFailsTheRunAndTheReportSaysSo() {
    bigQuery.failLoads("accessDenied");

    Cli result = run("dj", GOOD, "-o", "gs://bucket/out", "--report=gs://bucket/report.json");

    assertThat(result.status(), equalTo(3));
    assertThat(result.err(), containsString("cannot load " + FakeBigQuery.TABLE));
    assertThat(gcs.names(), contains(GOOD, "gs://bucket/out", "gs://bucket/report.json"));
    assertThat(gcs.text("gs://bucket/report.json"), not(containsString("\"ok\"")));
  }

  @Test
  void refusesOptionsWithWhichNoLoadCanWork() {
    Cli unknown = run("dj", GOOD, "--writeDisposition=append");
    assertThat(unknown.err(), containsString("--writeDisposition takes"));
    assertThat(unknown.status(), equalTo(2));

    Stream<String> table =
        Stream.of("run", "dj", GOOD, "--table=" + FakeBigQuery.TABLE, bigQuery.endpointArgument());
    Cli nowhere = Cli.run(Stream.concat(table, gcs.arguments().stream()).toArray());
    assertThat(nowhere.err(), containsString("--tempLocation=gs://"));
    assertThat(nowhere.status(), equalTo(2));
  }

  private Cli run(String... arguments) {
    return Cli.run(
        Stream.of(List.of("run", "-q"), List.of(arguments), bigQuery.arguments())
            .flatMap(List::stream)
            .toArray());
  }
}
