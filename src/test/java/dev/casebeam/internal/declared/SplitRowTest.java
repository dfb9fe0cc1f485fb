package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Problems;
import dev.casebeam.internal.rows.RowFormat;
import dev.casebeam.internal.text.DecodedText;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The quick way gives what the plain one does, which a quote that never occurs brings about. */
class SplitRowTest {
  private static final String FIELDS =
      "fields: {a: int, _b: int, c: date, d: {type: string, trim: false}, e: date, f: int}";
  private static final List<String> INTS =
      List.of("7", "0", "007", "-5", "+5", " 5 ", "", "12345678", "123456789", "99");
  private static final List<String> DATES =
      List.of(
          "2005-09-06", "0001-01-01", "9999-12-31", "2004-02-29", "1969-02-28", " 2005-09-06", "");
  private static final List<String> BAD =
      List.of(
          "1x",
          "1,",
          "2005-02-29",
          "2005-13-01",
          "2005-00-10",
          "0000-01-01",
          "2005-04-31",
          "2005-04-00",
          "2005/09-06",
          "2005-09/06",
          "2005-09-0",
          "2005-09-061",
          "2005-9x-06");

  @ParameterizedTest
  @CsvSource({"x, false", "x, true", "99, false"})
  void agreesWithTheCutter(String nulls, boolean packed) throws IOException {
    Random random = new Random(1);
    String start = "{nulls: " + nulls + ", levels: [{name: r, split: ',', " + FIELDS;
    for (int round = 0; round < 1000; round++) {
      List<String> pieces = new ArrayList<>();
      for (List<String> good :
          List.of(INTS, INTS, DATES, List.of("é ", "", "\"q\""), DATES, INTS)) {
        List<String> choices = random.nextInt(12) == 0 ? BAD : good;
        pieces.add(choices.get(random.nextInt(choices.size())));
      }
      String line =
          String.join(",", pieces.subList(0, random.nextInt(20) == 0 ? 5 : 6))
              + (random.nextBoolean() ? "\n" : "");
      assertThat(
          line,
          read(start + "}]}", line, packed),
          is(read(start + ", quote: '~'}]}", line, packed)));
    }
  }

  private static String read(String declaration, String text, boolean packed) throws IOException {
    Problem problem =
        DeclaredProblem.bind(
            Problems.declared("f", declaration),
            "in",
            false,
            packed ? RowFormat.PACKED : RowFormat.JSON);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DecodedText source = DecodedText.of(new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      Diagnostic fault =
          Driver.of(problem, source, Rules.LENIENT).run(AnswerListener.writingTo(out)).fault();
      return Arrays.toString(out.toByteArray()) + fault;
    }
  }
}
