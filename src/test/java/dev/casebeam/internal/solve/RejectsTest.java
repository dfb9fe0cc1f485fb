package dev.casebeam.internal.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.internal.text.Strictness;
import dev.casebeam.testing.MemoryFiles;
import dev.casebeam.testing.Reading;
import dev.casebeam.testing.Setup;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RejectsTest {
  @BeforeAll
  static void registerFileSystems() {
    MemoryFiles.register();
  }

  @Test
  void answersAroundBadQueriesAndListsThem() throws IOException {
    Reading reading = read("dj", "1 1\nx\n1\n2 4\na b\n1 \"é 0\n2\n0 0\n", 2);
    assertThat(reading.answer(), is("x\n\na\n!REJECTED\n!REJECTED\nb\n\n"));
    assertThat(
        reading.rejects(),
        contains(
            is(
                "{\"file\":\"in\",\"line\":6,\"column\":3,\"case\":2,\"query\":2,\"reason\":\"expected a query k (1 to 9223372036854775807), found \\\"\\\"é\\\"\",\"text\":\"\\\"é\"}"),
            containsString("\"line\":6,\"column\":6,\"case\":2,\"query\":3")));
  }

  @Test
  void dropsTheHalfWrittenAnswerOfABadLine() throws IOException {
    assertThat(
        read("mobitel", "1 2 3 4 5 6 7 8 9\nhello world\na-b\nb\n", 2).answer(),
        is("!REJECTED\n!REJECTED\n22\n"));
    assertThat(
        read("cipher", "2\n2 1\n1 abc\nx\n1 ab\n0\n0\n", 2).answer(),
        is("!REJECTED\n!REJECTED\nba\n"));
  }

  @Test
  void faultsAtTheRejectThatIsOneTooMany() throws IOException {
    assertThat(
        read("cipher", "1\n1\nx\n1 a\ny\nz\n5\n0\n0\n", 2).messages(),
        contains(
            allOf(startsWith(":6:1: "), endsWith("more than 2 queries are bad (--maxRejects)"))));
  }

  @ParameterizedTest
  @CsvSource({
    "dj, 27 1|a|1|0 0|, 1",
    "dj, 1 1|a|1 2|0 0|, 3",
    "dj, 1 3|a|1|0 0|, 4",
    "cipher, 1|1|1 a|, 4",
    "mobitel, 1 2 3 4 5 6 7 8 9|a|b2|, 3",
    "mobitel, 1 2 3 4 5 6 7 8 9|a|l 2 3 4 5 6 7 8 9|b|, 3"
  })
  void keepsDamageToTheStructureAFault(String problem, String input, int line) throws IOException {
    Reading reading = read(problem, input.replace('|', '\n'), 1000);
    assertThat(reading.answer(), nullValue());
    assertThat(reading.messages(), contains(startsWith(":" + line + ":")));
  }

  private static Reading read(String problem, String input, int maxRejects) throws IOException {
    byte[] bytes = input.getBytes(UTF_8);
    Reading whole =
        Reading.split(problem, bytes, new Setup(bytes.length, Strictness.NORMAL, maxRejects));
    for (int size = 1; size < bytes.length; size++) {
      assertThat(
          Reading.split(problem, bytes, new Setup(size, Strictness.NORMAL, maxRejects)), is(whole));
    }
    return whole;
  }

  @Test
  void warnsOnlyOfWhatLiesBeforeTheRejectThatIsOneTooMany() throws IOException {
    assertThat(
        read("cipher", "1\n1\nx\n1 a\n0\n1\n1\ny", 1).messages(),
        contains(startsWith(":8:1: expected")));
    assertThat(
        read("mobitel", "1 2 3 4 5 6 7 8 9\n-\na\n-", 1).messages(),
        contains(startsWith(":4:1: expected")));
  }
}
