package dev.casebeam.internal.records;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.casebeam.internal.grammars.Grammars;
import dev.casebeam.internal.lines.TextLine;
import dev.casebeam.internal.parse.Grammar;
import dev.casebeam.internal.records.PlainReader.Result;
import dev.casebeam.testing.Splits;
import dev.casebeam.testing.Splits.Found;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NestedFramingTest {
  private static final String ROW = "{name: row, fields: {a: int, b: int}}";
  private static final String HEAD = "name: head, match: '>', fields: {_: string, n: int}";

  private static Grammar declared(String levels) {
    return Grammars.declared("test", "levels: [" + levels + "]");
  }

  /** Each file is split at every size up to 12 bytes, which is three lines, and then at larger. */
  @Test
  void agreesWithThePlainTwinHoweverAFileIsSplit() throws IOException {
    int rounds = Integer.getInteger("fuzz.rounds", 400);
    int withRows = 0;
    for (int seed = 0; seed < rounds; seed++) {
      Random random = new Random(seed * 7919L);
      RandomFormat format = RandomFormat.of(random);
      List<String> lines = format.file(random, random.nextInt(3));
      String lineEnd = List.of("\n", "\n", "\r\n", "\r").get(random.nextInt(4));
      String text = lines.stream().map(line -> line + lineEnd).collect(Collectors.joining());
      Splits splits =
          new Splits(
              Grammars.declared("random", format.yaml()),
              random.nextBoolean() ? text : text.replaceFirst("(\\w)\\R\\z", "$1"));
      splits.rejecting = random.nextBoolean();
      String what = "seed " + seed + "\n" + format.yaml() + text;

      Found whole = splits.whole();
      Result expected = PlainReader.read(format, lines, splits.rejecting);
      assertThat(
          what,
          whole.fault() == null
              ? new Result(whole.answers(), whole.rejects(), 0)
              : Result.fault(whole.fault().line()),
          is(expected));
      for (int size = 1; size < text.length(); size += 1 + size / 12 * random.nextInt(size)) {
        assertThat(what + "surveyed at size " + size, splits.surveyed(size), is(whole));
        assertThat(what + "guessed at size " + size, splits.guessed(size), is(whole));
      }
      withRows += expected.rows().isEmpty() ? 0 : 1;
    }
    assertThat(withRows, greaterThan(rounds / 4));
  }

  static Stream<Arguments> commonShapes() {
    String rows = "12 345\n";
    return Stream.of(
        arguments(ROW, rows),
        arguments("{" + HEAD + "}, " + ROW, "> 1\n" + rows.repeat(30)),
        arguments("{" + HEAD + "}, " + ROW, "> 1\n" + rows),
        arguments("{" + HEAD + ", count: n}, " + ROW, "> 3\n" + rows.repeat(3)),
        arguments(
            "{" + HEAD + ", end: {match: '=', fields: {_: string, m: int}, count: m}}, " + ROW,
            "> 1\n" + rows.repeat(2) + "= 2\n"),
        arguments(
            "{name: frame, fields: {n: int}, count: n, then: [{}]}, " + ROW,
            "5\na title\n" + rows.repeat(5)),
        arguments(
            "{name: top, match: '@'}, {" + HEAD + "}, " + ROW,
            "@\n" + ("> 1\n" + rows.repeat(2)).repeat(3)),
        arguments(
            "{name: read, match: '@', then: [{fields: {bases: string}}, {match: '[+]'}, {}]}",
            "@one\nACGT\n+\n@III\n"),
        arguments(
            "{name: entry, continued: ' ', fields: {text: {type: string, rest: true}}}",
            "failed\n at one\n at two\n"),
        arguments(
            "{name: stanza, continued: '.', fields: {a: {type: int, find: 'a:'}}}",
            "a: 1\nb: 2\nc: 3\n\n"),
        arguments(
            "{name: entry, until: '//', fields: {a: {type: int, find: 'a:'}}}",
            "a: 1\n\nb: 2\n//\n"));
  }

  @ParameterizedTest
  @MethodSource("commonShapes")
  void dividesTheWorkWithoutASequentialSkim(String levels, String block) throws IOException {
    Splits splits = new Splits(declared(levels), block.repeat(30_500 / block.length()));
    Found whole = splits.whole();
    assertThat(whole.fault(), nullValue());

    assertThat(splits.surveyed(1009), is(whole));
    assertThat(splits.linkBytes, is(0L));
    assertThat(splits.guessed(1009), is(whole));
    assertThat(splits.misses, lessThan(4));
  }

  @Test
  void refusesARecordPastItsLimit() throws IOException {
    Grammar problem = declared("{name: entry, continued: ' ', fields: {n: line}}");
    String half = "x".repeat(TextLine.MAX_BYTES / 2);
    String refusal = "2:1: expected a record of at most 16 MiB, found a longer one";

    assertThat(new Splits(problem, "a\n" + half + half).whole().fault(), nullValue());
    assertThat(
        new Splits(problem, "a\n" + half + half + "x").whole().fault().toString(), is(refusal));
    assertThat(
        new Splits(problem, "a\n" + half + "\n " + half).whole().fault().toString(), is(refusal));
  }

  static Stream<Arguments> faults() {
    String counted = "{" + HEAD + ", count: n}, " + ROW;
    String ended = "{" + HEAD + ", end: {match: '='}}, " + ROW;
    String twoLines = "{name: pair, fields: {a: int}, then: [{match: '[+]'}]}";
    return Stream.of(
        arguments(
            counted,
            "1 2\n",
            "1:1: expected a line that fits the 'match' of 'head' or 'ignore', found \"1 2\""),
        arguments(
            counted,
            "> 2\n1 2\n> 0\n",
            "3:1: expected 2 of 'row' in the 'head' of line 1, found 1"),
        arguments(
            ended,
            "> 2\n1 2\n",
            "2:1: expected the end of the 'head' of line 1, found the end of the file; it may be cut short"),
        arguments(
            twoLines, "1\n\n", "2:1: expected line 2 of the 'pair' of line 1, found an empty line"),
        arguments(
            "{" + HEAD + "}, {name: row, match: r, fields: {n2: line}}",
            "r\n",
            "1:1: expected 'head' above this 'row', found none that is open"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void namesTheLevelInAFaultOfStructure(String levels, String text, String message)
      throws IOException {
    Splits splits = new Splits(declared(levels), text);
    splits.rejecting = true;
    assertThat(splits.atEverySize().fault().toString(), is(message));
  }
}
