package dev.casebeam.internal.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class VerifyOnDataflowTest extends DataflowFixture {
  private static final String STAGING = "gs://bucket/.casebeam-dataflow/";

  @BeforeEach
  void completeThePair() {
    gcs.put("gs://bucket/in/good.ans", ANSWERS);
  }

  @Test
  void tracesAMismatchAndCleansUp() {
    gcs.put("gs://bucket/in/wrong.in", INPUT);
    gcs.put("gs://bucket/in/wrong.ans", ANSWERS.replace("B\nB", "B\nA"));

    Cli run = verify("--splitSize=8");

    assertThat(run.out(), startsWith("pass gs://bucket/in/good.in\nFAIL gs://bucket/in/wrong.in"));
    assertThat(run.out(), containsString("case 1, query 3 (gs://bucket/in/wrong.in:3)"));
    assertThat(run.status(), is(1));
    assertThat(written(), is(empty()));
  }

  @Test
  void anOptionThatTheRunnerRefusesIsABadCommandLine() {
    Cli run = verify("--jobName=my_job");

    assertThat(run.err(), startsWith("casebeam: JobName invalid"));
    assertThat(run.status(), is(2));
  }

  @Test
  void aJobThatIsOutOfSightKeepsItsWorkFolder() throws IOException {
    gcs.put("gs://bucket/in/good.ans", "stale");
    dataflow.holdIn("UNKNOWN");

    Cli run = verify("--update");
    dataflow.execute(dataflow.job());

    assertThat(run.err(), endsWith("lost contact with the job, which may still be running\n"));
    assertThat(gcs.text("gs://bucket/in/good.ans"), is(ANSWERS));
  }

  private Cli verify(String option) {
    return Cli.run(
        Stream.of(
                List.of("verify", "dj", "gs://bucket/in/"),
                dataflow.arguments(),
                List.of("--tempLocation=gs://bucket/temp/", "--stagingLocation=" + STAGING, option))
            .flatMap(List::stream)
            .toArray());
  }
}
