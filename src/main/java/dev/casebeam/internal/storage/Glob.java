package dev.casebeam.internal.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A pattern for paths below one folder, read as a shell would. Beam's has no braces or hidden
 * files, and in Java's a {@code **} before a slash needs at least one folder.
 */
final class Glob {
  private static final Pattern TOKEN =
      Pattern.compile("\\*\\*/|\\*\\*|\\[([!^]?)([^\\]]+)]|\\\\?(.)", Pattern.DOTALL);

  private final Pattern regex;
  private final String hiddenPrefix;
  final int maxDepth;

  /** A text that is not a pattern, as with a brace that is never closed, matches nothing. */
  Glob(String glob) {
    regex = compile(glob);
    hiddenPrefix = glob.startsWith(".") || glob.contains("/.") ? Locations.TEMPORARY_PREFIX : ".";
    maxDepth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
  }

  boolean matches(String relativePath) {
    return regex.matcher(relativePath).matches()
        && Stream.of(relativePath.split("/")).noneMatch(this::hides);
  }

  /**
   * The matching files below a local folder. Links are followed, but not in a circle. What may hide
   * a match is listed too, and fails when it is read: a dangling link, or a locked folder with a
   * final slash.
   */
  List<String> filesIn(Path root) throws IOException {
    List<String> found = new ArrayList<>();
    walk(root.toAbsolutePath(), "", new HashSet<>(Set.of(root.toRealPath())), found);
    return found;
  }

  private void walk(Path folder, String prefix, Set<Path> entered, List<String> found)
      throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (matches(prefix + name) && (Files.isRegularFile(entry) || !Files.exists(entry))) {
          found.add(prefix + name);
        } else if (entered.size() < maxDepth && !hides(name) && Files.isDirectory(entry)) {
          enter(entry, prefix + name + "/", entered, found);
        }
      }
    } catch (NoSuchFileException deletedMeanwhile) {
      // It has no matches.
    }
  }

  private void enter(Path folder, String prefix, Set<Path> entered, List<String> found)
      throws IOException {
    Matcher start = regex.matcher(prefix);
    if (!start.matches() && !start.hitEnd()) {
      // No longer path can match.
      return;
    }
    Path real = folder.toRealPath();
    if (LocalFile.isLockedFolder(folder)) {
      found.add(prefix);
    } else if (entered.add(real)) {
      walk(folder, prefix, entered, found);
      entered.remove(real);
    }
  }

  /** Whether a file or folder of this name is passed over. A run's temporary ones always are. */
  private boolean hides(String name) {
    return name.startsWith(hiddenPrefix);
  }

  private static Pattern compile(String glob) {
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
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException notAPattern) {
      return Pattern.compile("(?!)");
    }
  }

  private static String toClass(Matcher brackets) {
    String members = brackets.group(2).replaceAll("[\\\\\\[&^]", "\\\\$0");
    return "(?!/)[" + (brackets.group(1).isEmpty() ? "" : "^") + members + "]";
  }
}
