package dev.casebeam.internal.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.testing.FakeBigQuery;
import dev.casebeam.testing.FakeGcs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One run that loads several BigQuery tables. */
class TableLoadsTest {
  private static final String INPUT = "gs://bucket/a.in";

  private FakeGcs gcs;
  private FakeBigQuery bigQuery;
  private Workspace here;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    gcs = new FakeGcs("bucket");
    bigQuery = new FakeBigQuery(gcs);
    gcs.put(INPUT, "ORDER 1\n2\n3\nORDER 4\n");
    here = new Workspace(folder);
    here.write(
        "f.yaml",
        """
        levels:
          - {name: order, match: 'ORDER (?P<id>\\d+)', fields: {id: int}}
          - {name: line-item, match: '\\d', fields: {amounts: {type: int, list: ','}}}
        """);
  }

  @AfterEach
  void stop() {
    bigQuery.close();
    gcs.close();
  }

  private Cli run(String options) {
    String loopback = String.join(" ", bigQuery.arguments());
    return here.run("run ~/f.yaml %s -q --rows=all %s %s".formatted(INPUT, loopback, options));
  }

  @Test
  void loadsEachTableUnderItsNameAndWritesTheOutputsToo() {
    assertThat(run("-o gs://bucket/out/"), is(new Cli(0, "", "")));

    assertThat(bigQuery.table("answers_order").rows(), contains("1", "4"));
    assertThat(bigQuery.table("answers_line_item").rows(), hasSize(2));
    assertThat(
        gcs.names(),
        contains(INPUT, "gs://bucket/out/line-item/a.jsonl", "gs://bucket/out/order/a.jsonl"));
  }

  @Test
  void checksEveryTableBeforeItLoadsAny() {
    bigQuery.table("answers_line_item").create("other STRING");
    assertThat(run("").status(), is(2));
    assertThat(bigQuery.loads(), empty());
  }

  @Test
  void saysWhatIsLoadedWhenALaterLoadFails() {
    bigQuery.failLoads("", "accessDenied");

    Cli run = run("");

    assertThat(run.err(), containsString("already loaded: " + FakeBigQuery.TABLE + "_order"));
    assertThat(run.status(), is(3));
    assertThat(bigQuery.table("answers_order").rows(), hasSize(2));
  }

  @Test
  void aNullItemIsABadField() {
    gcs.put(INPUT, "ORDER 1\n2,,3\n");
    assertThat(run("").err(), startsWith(INPUT + ":2:"));
    assertThat(bigQuery.loads(), empty());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void loadsNothingIfTheRejectsCannotBeWritten() {
    gcs.put(INPUT, "ORDER 1\n2x\n");
    assertThat(run("--rejects=/dev/full -o gs://bucket/out/").status(), is(3));
    assertThat(bigQuery.loads(), empty());
    assertThat(gcs.names(), contains(INPUT));
  }
}
