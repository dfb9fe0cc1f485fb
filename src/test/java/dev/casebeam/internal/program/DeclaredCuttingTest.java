package dev.casebeam.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.internal.grammars.Grammars;
import dev.casebeam.internal.parse.Grammar;
import dev.casebeam.internal.text.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pieces of a declared format are valid inputs, and their rows make up those of the whole. */
class DeclaredCuttingTest {
  /** With trailers, counts, a block that may be implied, and records beside each other. */
  private static final Grammar NESTED =
      declared(
          """
          ignore: '#'
          levels:
            - {name: file, match: 'F (?P<f>\\w+) (?P<_n>\\d+)', fields: {f: string, _n: int}, count: _n, end: {match: '/F'}}
            - {name: group, match: 'G (?P<g>\\d+) (?P<_m>\\d+)', fields: {g: int, _m: int}, count: _m}
            - {name: box, match: 'B (?P<b>\\d+)', fields: {b: int}, optional: true, end: {match: '/B'}}
            - {name: note, match: 'N', continued: ' ', fields: {text: {type: string, rest: true}}}
            - {name: item, beside: note, match: '(?P<v>\\d+)', fields: {v: int}}
          """);

  private static final Grammar COUNTED =
      declared(
          """
          levels:
            - {name: file, fields: {_cases: int}, count: _cases}
            - {name: case, fields: {id: int, _values: int}, count: _values}
            - {name: value, fields: {value: int}}
          """);

  @ParameterizedTest
  @ValueSource(strings = {"", "file", "group", "box", "item", "note"})
  void atAnyLevelAndSplitSize(String level) throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 12; trial++) {
      assertPiecesHaveTheSameRows(
          NESTED, level, nestedText(random).replace("\n", trial % 2 == 0 ? "\n" : "\r\n"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "file", "value"})
  void whereOnlyCountsEndTheBlocks(String level) throws IOException {
    assertPiecesHaveTheSameRows(
        COUNTED, level, "4\n12 12\n" + "12\n".repeat(12) + "0 0\n1 1\n1\n2 2\n2\n2\n1\n3 1\n3\n");
  }

  @Test
  void aPieceHasTheTopOfTheFileItsOpenHeadersAndTheirTrailers() throws IOException {
    String text = "# top\nF a 1\n# later\nG 1 1\nB 7\n1\n2\n/B seven\n/F a\n";

    assertThat(
        Cuts.of(NESTED, "item", text, 1).pieces(),
        contains(
            "# top\nF a 1\n# later\nG 1 1\nB 7\n1\n/B seven\n/F a\n",
            "# top\nF a 1\nG 1 1\nB 7\n2\n/B seven\n/F a\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "IBM037", "UTF-16BE"})
  void aCountKeepsItsColumnsInAnyCharset(String charset) throws IOException {
    Grammar fixed =
        declared(
            """
            charset: %s
            levels:
              - {name: h, match: H, count: n, fields: {a: {type: int, columns: 2-3}, n: {type: int, columns: 4-6}, z: {type: string, columns: 7}}}
              - {name: r, fields: {v: int}}
            """
                .formatted(charset));

    List<String> pieces =
        Cuts.of(fixed, "r", "H10010é\n" + "5\n".repeat(10), Charset.forName(charset), 1).pieces();

    assertThat(pieces, is(Collections.nCopies(10, "H10001é\n5\n")));
  }

  @Test
  void aLineEndThatTheDeclarationNamesStays() throws IOException {
    Grammar segments = declared("{lines: {end: \"\\r\"}, levels: [{name: r, fields: {v: int}}]}");

    assertThat(Cuts.of(segments, "", "1\r2\r", 1).pieces(), contains("1\r", "2\r"));
  }

  @Test
  void aBadFieldIsPassedOnAndAnEmptyTextIsOnePiece() throws IOException {
    assertThat(
        Cuts.of(COUNTED, "", "2\n1 1\nbad\n2 0\n", 1).pieces(),
        contains("1\n1 1\nbad\n", "1\n2 0\n"));
    assertThat(Cuts.of(NESTED, "", "# only\n", 1).pieces(), contains("# only\n"));
  }

  /** So the program cannot fail first, and hide the fault. */
  @Test
  void aCutTextHasItsFaultAndGivesOnlyValidPieces() throws IOException {
    String text = "F a 2\nG 1 1\nB 7\n1\n2\n/B\nG 2 2\nB 8\n/B\nB 9\n3\n/B\n/F\nF b 1\nG 3 0\n/F\n";
    for (int length = 0; length < text.length(); length = text.indexOf('\n', length) + 1) {
      String cut = text.substring(0, length);
      for (String level : List.of("file", "item")) {
        Cuts cuts = Cuts.of(NESTED, level, cut, 1);

        assertThat(
            cut,
            cuts.fault(),
            is(Cuts.solve(NESTED, cut, OutputStream.nullOutputStream()).fault()));
        for (String piece : cuts.pieces()) {
          assertThat(
              piece,
              Cuts.solve(NESTED, piece, OutputStream.nullOutputStream()).fault(),
              is(nullValue()));
        }
      }
    }
  }

  /** The cutter leaves most fields unread, but none that the structure rests on. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      value = {
        "{name: b, match: B, end: {match: 'T(?P<t>.)', fields: {t: {type: int, sum: v}}}}, {name: e, read: '(?P<v>.)', fields: {v: int}} @ B;1;2;T3;B;4;T5; @ a sum of 5",
        "{name: h, match: 'H(?P<a>.) ', fields: {a: int}}, {name: e, fields: {v: int}} @ H1 x;1;H2 x;2;h3 x;3; @ may be a damaged 'h'",
      })
  void aFaultOfStructureThatLiesInTheFieldsIsFound(String levels, String text, String words)
      throws IOException {
    Cuts cuts = Cuts.of(declared("levels: [" + levels + "]"), "", text.replace(';', '\n'), 1);

    assertThat(String.valueOf(cuts.fault()), containsString(words));
  }

  @Test
  void aLevelThatIsUnknownOrInsideATrailersFieldsIsRefused() {
    Grammar summed =
        declared(
            """
            levels:
              - {name: batch, match: B, end: {match: 'T(?P<total>\\d+)', fields: {total: {type: int, sum: v}}}}
              - {name: entry, fields: {v: int}}
            """);

    summed.checkCanBeCut("");
    assertThat(
        assertThrows(UsageException.class, () -> summed.checkCanBeCut("entry")).getMessage(),
        containsString("try --at='batch'"));
    assertThat(
        assertThrows(UsageException.class, () -> summed.checkCanBeCut("entri")).getMessage(),
        containsString("did you mean 'entry'"));
  }

  private static String nestedText(Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "# top\n\n" : "");
    for (int file = random.nextInt(2); file < 2; file++) {
      int groups = random.nextInt(3);
      text.append("F f").append(file).append(' ').append(groups).append('\n');
      for (int group = 0; group < groups; group++) {
        int boxes = random.nextInt(3);
        text.append("G ").append(boxes).append(' ').append(boxes).append('\n');
        for (int box = random.nextInt(3) == 0 ? -1 : 0; box < boxes; box++) {
          text.append(box < 0 ? "" : "B " + box + "\n");
          for (int record = random.nextInt(5); record > 0; record--) {
            text.append(
                List.of("N a\n b\n", "# c\n", "1\n", "22\n", "333\n").get(random.nextInt(5)));
          }
          text.append(box < 0 ? "" : "/B\n");
        }
      }
      text.append("/F\n");
    }
    return text.toString();
  }

  private static void assertPiecesHaveTheSameRows(Grammar grammar, String level, String text)
      throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    assertThat(text, Cuts.solve(grammar, text, whole).fault(), is(nullValue()));
    for (int size = 1; size < 2 * text.length(); size += 1 + size / 2) {
      ByteArrayOutputStream rows = new ByteArrayOutputStream();
      for (String piece : Cuts.of(grammar, level, text, size).pieces()) {
        assertThat(
            text + " gave " + piece, Cuts.solve(grammar, piece, rows).fault(), is(nullValue()));
      }
      assertThat(text, rows.toString(UTF_8), is(whole.toString(UTF_8)));
    }
  }

  private static Grammar declared(String yaml) {
    return Grammars.declared("f.yaml", yaml);
  }
}
