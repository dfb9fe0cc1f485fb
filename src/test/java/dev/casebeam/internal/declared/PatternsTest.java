package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
  private static final List<String> ATOMS =
      List.of(
          """
          a a b b 1 : K é . . \\d \\w \\s \\S \\n \\. \\x61 \\141 \\pL \\p{Lu} [ab] [^a] []a] [^]:]
          [[:alpha:]] [a\\]] ^ $ \\A \\z \\b { } ] {,2} {01} \\Q.\\E (?i) (?-s) | |
          """
              .split("\\s+"));
  private static final List<String> REPEATS =
      List.of(
          "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0}", "{1,2}", "{2,}", "{0,1}?");
  private static final List<String> CHARACTERS =
      List.of("a", "a", "a", "b", "b", "1", ":", "k", "A", " ", "\n", ".", "]", "{", "é", "😀");

  private final Random random = new Random(20);
  private int groups;

  @Test
  void everyLineIsDecidedAndCapturedAsByRe2Alone() {
    int matches = 0;
    for (int round = 0; round < 3000; round++) {
      String source = (random.nextInt(8) == 0 ? "(?i)" : "") + pattern(2);
      Pattern plain;
      try {
        plain = Pattern.compile(source, Pattern.DOTALL);
      } catch (PatternSyntaxException e) {
        continue;
      }
      LinePattern compiled = compile(source);
      LineMatcher testing = new LineMatcher(compiled, UTF_8, false);
      LineMatcher capturing = new LineMatcher(compiled, UTF_8, true);
      for (int i = 0; i < 20; i++) {
        String text =
            random
                .ints(random.nextInt(7), 0, CHARACTERS.size())
                .mapToObj(CHARACTERS::get)
                .collect(Collectors.joining());
        matches += agree(plain, testing, capturing, text) ? 1 : 0;
      }
    }
    assertTrue(matches > 5000, matches + " matches");
  }

  private static boolean agree(
      Pattern plain, LineMatcher testing, LineMatcher capturing, String text) {
    String both = plain + " on " + text;
    byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
    Matcher expected = plain.matcher(text);
    boolean fits = expected.lookingAt();
    assertEquals(fits, testing.fits(bytes, 1, bytes.length - 1), both);
    assertEquals(fits, capturing.fits(bytes, 1, bytes.length - 1), both);
    if (fits) {
      assertTrue(text.isEmpty() || testing.mayStartWith(bytes[1] & 0xFF), both);
      for (Map.Entry<String, Integer> group : plain.namedGroups().entrySet()) {
        int start = capturing.bounds[2 * group.getValue()];
        int end = capturing.bounds[2 * group.getValue() + 1];
        assertEquals(
            Objects.toString(expected.group(group.getKey()), ""),
            new String(bytes, start, end - start, UTF_8),
            both);
      }
    }
    return fits;
  }

  private String pattern(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int left = random.nextInt(5); left > 0; left--) {
      String open = pick(List.of("(", "(?:", "(?P<g" + groups++ + ">", "(?<g" + groups++ + ">"));
      pattern.append(
          depth > 0 && random.nextInt(3) == 0 ? open + pattern(depth - 1) + ")" : pick(ATOMS));
      pattern.append(pick(REPEATS));
    }
    return pattern.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          (?P<movie>\\d+):$        ; 0123456789 ; 4711,3,2005-09-06
          (?P<kind>ATOM  |HETATM)  ; AH         ; HETATM 1
          (?i)end(?: (?P<of>.*))?$ ; Ee         ; End of it
          """)
  void usualPatternsNeedNoRegularExpression(String source, String firstBytes, String line) {
    QuickMatcher quick = new QuickMatcher(compile(source).tokens(), null);

    quick.mayMatch(line.getBytes(UTF_8), 0, line.length());

    assertFalse(quick.gaveUp());
    assertEquals(
        firstBytes,
        IntStream.range(0, 128)
            .filter(each -> quick.mayStartWith((byte) each))
            .mapToObj(Character::toString)
            .collect(Collectors.joining()));
  }

  @Test
  void backtrackingEndsBeforeItTakesMoreThanLinearTime() {
    QuickMatcher quick = new QuickMatcher(compile("a*a*a*a*a*a*b").tokens(), null);
    byte[] line = "a".repeat(100_000).getBytes(UTF_8);

    assertTrue(quick.mayMatch(line, 0, line.length) && quick.gaveUp());
  }

  private static LinePattern compile(String source) {
    return LinePattern.of(YamlNode.parse("f", "'" + source + "'"));
  }
}
