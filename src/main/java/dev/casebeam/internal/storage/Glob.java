package dev.casebeam.internal.storage;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for paths below one folder, read as a shell would. Beam's has no braces or hidden
 * files, and in Java's a {@code **} before a slash needs at least one folder.
 */
public final class Glob {
  private static final Pattern TOKEN =
      Pattern.compile("\\*\\*/|\\*\\*|\\[([!^]?)([^\\]]+)]|\\\\?(.)", Pattern.DOTALL);

  private final Pattern regex;
  private final String hiddenPrefix;
  private final int maxDepth;

  private Glob(String glob) {
    regex = Pattern.compile(toRegex(glob), Pattern.DOTALL);
    hiddenPrefix = glob.startsWith(".") || glob.contains("/.") ? Locations.TEMPORARY_PREFIX : ".";
    maxDepth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
  }

  /** Null if the text is not a pattern, as with a brace that is never closed. */
  public static @Nullable Glob parse(String glob) {
    try {
      return new Glob(glob);
    } catch (PatternSyntaxException notAPattern) {
      return null;
    }
  }

  public boolean matches(String relativePath) {
    return regex.matcher(relativePath).matches()
        && Stream.of(relativePath.split("/")).noneMatch(this::hides);
  }

  /** The most names that a matching path can have. */
  public int maxDepth() {
    return maxDepth;
  }

  /** Whether a file or folder of this name is passed over. A run's temporary ones always are. */
  boolean hides(String name) {
    return name.startsWith(hiddenPrefix);
  }

  private static String toRegex(String glob) {
    StringBuilder regex = new StringBuilder();
    int openBraces = 0;
    for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
      openBraces += token.group().equals("{") ? 1 : 0;
      regex.append(
          switch (token.group()) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "," -> openBraces > 0 ? "|" : ",";
            case "}" -> openBraces > 0 ? ")" : "\\}";
            default -> token.group(3) != null ? Pattern.quote(token.group(3)) : toClass(token);
          });
      openBraces -= token.group().equals("}") && openBraces > 0 ? 1 : 0;
    }
    return regex.toString();
  }

  private static String toClass(Matcher brackets) {
    String members = brackets.group(2).replaceAll("[\\\\\\[&^]", "\\\\$0");
    return "(?!/)[" + (brackets.group(1).isEmpty() ? "" : "^") + members + "]";
  }
}
