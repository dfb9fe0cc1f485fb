package dev.casebeam.internal.gcp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.internal.cli.Cli;
import dev.casebeam.testing.FakeBigQuery;
import dev.casebeam.testing.FakeGcs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A declared format's lists, maps and timestamps, from the command line to the table. */
class DeclaredToTableTest {
  private static final String INPUT = "gs://bucket/events.in";
  private static final String FORMAT =
      """
      levels:
        - name: event
          split: '|'
          fields:
            at: {type: timestamp, zone: Europe/Berlin, required: true}
            ok: bool
            ids: {type: int, list: ','}
            prices: {type: decimal, scale: 2, list: ';', map: '='}
      """;

  @TempDir Path folder;
  private FakeGcs gcs;
  private FakeBigQuery bigQuery;

  @BeforeEach
  void start() throws IOException {
    gcs = new FakeGcs("bucket");
    bigQuery = new FakeBigQuery(gcs);
    Files.writeString(folder.resolve("events.yaml"), FORMAT);
  }

  @AfterEach
  void stop() {
    bigQuery.close();
    gcs.close();
  }

  @Test
  void listsMapsAndTimestampsArrive() {
    gcs.put(
        INPUT,
        """
        2024-07-01T12:00:00.5|yes|9007199254740993,-2|tea=1.5;water
        2024-12-31T23:00:00-05:00|||
        """);

    assertThat(run("--splitSize=20"), is(new Cli(0, "", "")));

    assertThat(
        bigQuery.columns(), contains("at TIMESTAMP", "ok BOOLEAN", "ids INTEGER", "prices RECORD"));
    assertThat(bigQuery.schema().at("/fields/0/mode").asText(), is("REQUIRED"));
    assertThat(
        bigQuery.rows(),
        contains(
            "2024-07-01T10:00:00.500Z|true|[9007199254740993, -2]|[{tea|1.50}, {water|null}]",
            "2025-01-01T04:00:00Z|null|[]|[]"));
  }

  @Test
  void aNullInAListIsABadFieldThatCanBeRejected() {
    gcs.put(INPUT, "2024-01-01T00:00:00Z|no|1|\n2024-01-02T00:00:00Z|no|1,,3|\n");

    Cli faulty = run();
    assertThat(faulty.err(), startsWith(INPUT + ":2:"));
    assertThat(faulty.status(), is(1));
    assertThat(bigQuery.loads(), empty());

    assertThat(run("--rejects=gs://bucket/rejects.jsonl").status(), is(0));
    assertThat(bigQuery.rows(), contains("2024-01-01T00:00:00Z|false|[1]|[]"));
    assertThat(gcs.text("gs://bucket/rejects.jsonl"), containsString("1,,3"));
  }

  private Cli run(String... options) {
    List<String> command = List.of("run", "-q", folder.resolve("events.yaml").toString(), INPUT);
    return Cli.run(
        Stream.of(command, List.of(options), bigQuery.arguments()).flatMap(List::stream).toArray());
  }
}
