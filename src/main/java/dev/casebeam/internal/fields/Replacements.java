package dev.casebeam.internal.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.problem.Output;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Finds the texts of a field's {@code replace}, the longest first. */
final class Replacements {
  private final byte[][] olds;
  private final byte[][] news;
  private final boolean[] startsOne = new boolean[256];

  /** If all start with a blank or a control character: a byte above those. Otherwise 0. */
  private final int startsBelow;

  private int found;

  Replacements(Map<String, String> pairs) {
    List<String> longestFirst =
        pairs.keySet().stream().sorted(Comparator.comparingInt(String::length).reversed()).toList();
    olds = longestFirst.stream().map(old -> old.getBytes(UTF_8)).toArray(byte[][]::new);
    news =
        longestFirst.stream()
            .map(old -> pairs.getOrDefault(old, old).getBytes(UTF_8))
            .toArray(byte[][]::new);
    int highest = 0;
    for (byte[] old : olds) {
      startsOne[old[0] & 0xFF] = true;
      highest = Math.max(highest, old[0] & 0xFF);
    }
    startsBelow = highest <= ' ' ? highest + 1 : 0;
  }

  /** Where the next one starts, or {@code end}. */
  int next(byte[] bytes, int from, int end) {
    for (int at = skip(bytes, from, end); at < end; at = skip(bytes, at + 1, end)) {
      if (startsOne[bytes[at] & 0xFF]) {
        for (found = 0; found < olds.length; found++) {
          if (Separator.startsAt(olds[found], bytes, at, end)) {
            return at;
          }
        }
      }
    }
    return end;
  }

  private int skip(byte[] bytes, int from, int end) {
    return startsBelow == 0 ? from : Scan.indexOfBelow(bytes, from, end, startsBelow);
  }

  /** Appends what replaces the one that {@link #next} has found, and returns that one's length. */
  int appendFound(Output out) {
    out.append(news[found], 0, news[found].length);
    return olds[found].length;
  }
}
