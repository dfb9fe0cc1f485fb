package dev.casebeam.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Words a refusal of a mistyped name. */
public final class Suggestions {
  private Suggestions() {}

  /** An option's {@code =VALUE} is left out. */
  public static String unknown(String kind, String word, Collection<String> known) {
    String name = word.replaceFirst("=.*", "");
    String help = question(name, known).map("; "::concat).orElse("");
    return "unknown " + kind + " '" + name + "'" + help;
  }

  /** Asks whether the nearest known word was meant, if a slip of the fingers can explain it. */
  public static Optional<String> question(String word, Collection<String> known) {
    return known.stream()
        .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
        .filter(nearest -> isSlip(word, nearest))
        .map(meant -> "did you mean '" + meant + "'?");
  }

  /** Two edits make another word of a short one, unless they only swap its letters. */
  private static boolean isSlip(String typed, String meant) {
    boolean allowsTwo = typed.length() > 5 || StringUtils.containsOnly(meant, typed);
    return distance(typed, meant) <= Math.min(allowsTwo ? 2 : 1, typed.length() - 1);
  }

  @SuppressWarnings("deprecation") // Its successor is a library of its own.
  private static int distance(String typed, String candidate) {
    return StringUtils.getLevenshteinDistance(
        typed.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
  }
}
