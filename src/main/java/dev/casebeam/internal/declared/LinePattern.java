package dev.casebeam.internal.declared;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that must match at the start of a line. RE2/J says what it means.
 *
 * @param tokens for a {@link QuickMatcher}; null if it could not follow them
 */
public record LinePattern(Pattern regex, @Nullable List<Token> tokens) {
  /** RE2/J writes out every repetition, and recurses over the result, as the quick matcher does. */
  private static final int MAX_SIZE = 10_000;

  private static final int MAX_QUICK_TOKENS = 500;
  static final String ASCII =
      IntStream.range(0, 128).mapToObj(Character::toString).collect(Collectors.joining());

  private static final String IGNORE_CASE = "(?i)";

  private static final java.util.regex.Pattern TOKEN =
      java.util.regex.Pattern.compile(
          """
          (?xs) (?<text>
              \\( (?: \\?P?<\\w+> | \\?[-a-zA-Z]*[:)] )?
            | \\[ \\^?+ \\]?+ (?: \\[:\\^?[a-z]+:\\] | \\\\. | [^\\]] )*+ \\]
            | \\\\ (?: Q.*?(?:\\\\E|\\z) | [pPx]\\{[^}]*\\} | [pP]. | x.. | [0-7]{1,3} | . )
            | . )
          (?: (?: (?<sign>[*+?]) | \\{ (?<min>0|[1-9]\\d{0,3}) (?<comma>,(?<max>0|[1-9]\\d{0,3})?)? \\} )
              (?<lazy>\\?)? )?
          """);

  /**
   * A character, a class, an anchor, a bar or a parenthesis, with its repetition.
   *
   * @param takes which ASCII characters it matches
   */
  @SuppressWarnings("ArrayRecordComponent") // A table for the hot loop; never compared.
  record Token(String text, int min, int max, boolean lazy, boolean[] takes) {
    boolean overlaps(Token other) {
      return IntStream.range(0, takes.length).anyMatch(each -> takes[each] && other.takes[each]);
    }

    boolean captures() {
      return text.startsWith("(") && !text.equals("(?:");
    }
  }

  static LinePattern of(YamlNode node) {
    String source = node.text();
    node.need(source.length() <= MAX_SIZE, "a pattern may have " + MAX_SIZE + " characters");
    try {
      List<Token> tokens = tokens(source);
      node.need(
          size(tokens) <= MAX_SIZE, "the pattern is too large, with its repetitions written out");
      Pattern.compile(source); // So that a mistake is quoted as it was written.
      // Without the anchor, RE2/J walks to the end of a line that has already failed.
      Pattern regex = Pattern.compile("^" + source, Pattern.DOTALL);
      return new LinePattern(regex, forQuickMatcher(tokens, source.startsWith(IGNORE_CASE)));
    } catch (PatternSyntaxException e) {
      boolean foreign = e.getPattern().matches("(?s)(\\(\\?(<?[=!]|P=|>)|\\\\[1-9]).*");
      throw node.mistake(
          ("bad pattern: " + e.getDescription() + ": " + e.getPattern())
              + (foreign ? "; RE2 has no lookaround and no backreferences" : ""));
    } catch (StackOverflowError e) {
      throw node.mistake("the pattern is nested too deeply");
    }
  }

  private static List<Token> tokens(String source) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher found = TOKEN.matcher(source); found.find(); ) {
      String sign = found.group("sign");
      int min = sign == null || sign.equals("+") ? 1 : 0;
      int max = sign == null || sign.equals("?") ? 1 : Integer.MAX_VALUE;
      if (found.group("min") != null) {
        min = Integer.parseInt(found.group("min"));
        String most = found.group(found.group("comma") == null ? "min" : "max");
        max = most == null ? Integer.MAX_VALUE : Integer.parseInt(most);
      }
      boolean lazy = found.group("lazy") != null;
      tokens.add(new Token(found.group("text"), min, max, lazy, new boolean[ASCII.length()]));
    }
    return tokens;
  }

  private static double size(List<Token> tokens) {
    Deque<Double> outer = new ArrayDeque<>();
    double size = 0;
    for (Token token : tokens) {
      int copies = Math.max(1, token.max == Integer.MAX_VALUE ? token.min : token.max);
      if (token.text.startsWith("(") && !token.text.endsWith(")")) {
        outer.push(size);
        size = 1;
      } else if (token.text.equals(")") && !outer.isEmpty()) {
        size = outer.pop() + size * copies;
      } else {
        size += copies;
      }
    }
    return size;
  }

  /** Asks RE2/J which characters each token takes. */
  private static @Nullable List<Token> forQuickMatcher(List<Token> all, boolean ignoreCase) {
    List<Token> tokens = all.subList(ignoreCase ? 1 : 0, all.size());
    for (Token token : tokens) {
      boolean setsFlags = token.text.matches("\\(\\?(?!P?<|:).*");
      if (setsFlags || token.text.startsWith("\\Q") || tokens.size() > MAX_QUICK_TOKENS) {
        return null;
      } else if (!token.text.startsWith("(") && !token.text.equals(")")) {
        Pattern one = Pattern.compile((ignoreCase ? IGNORE_CASE : "") + token.text, Pattern.DOTALL);
        for (var found = one.matcher(ASCII); found.find() && found.end() > found.start(); ) {
          token.takes[found.start()] = true;
        }
      }
    }
    return tokens;
  }
}
