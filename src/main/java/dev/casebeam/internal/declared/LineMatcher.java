package dev.casebeam.internal.declared;

import com.google.re2j.Matcher;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Applies a pattern for one thread: quickly where that settles it, and otherwise with RE2/J. */
public final class LineMatcher {
  /** The start and the end of each group that {@link #capture} found; equal if it took no part. */
  final int[] bounds;

  private final LinePattern pattern;
  private final QuickMatcher testing;
  private final QuickMatcher capturing;
  private final Utf8Line tested;

  LineMatcher(LinePattern pattern, Charset charset) {
    this.pattern = pattern;
    bounds = new int[2 * (pattern.regex().groupCount() + 1)];
    testing = new QuickMatcher(pattern.tokens(), null);
    capturing = new QuickMatcher(pattern.tokens(), bounds);
    tested = new Utf8Line(charset);
  }

  /** False if no line that starts with this byte, from 0 to 255, fits. */
  public boolean mayStartWith(int firstByte) {
    return testing.mayStartWith((byte) firstByte);
  }

  /** Tests a whole line, which has no line end and may be empty. */
  public boolean fits(byte[] bytes, int start, int end) {
    if (!testing.mayMatch(bytes, start, end)) {
      return false;
    } else if (!testing.gaveUp()) {
      return true;
    }
    tested.set(bytes, start, end);
    return pattern.regex().matcher(tested.textBefore(tested.end)).lookingAt();
  }

  /** Says whether the line fits, and if so sets the {@link #bounds} of the named groups. */
  boolean capture(Utf8Line line) {
    Arrays.fill(bounds, line.start);
    if (!capturing.mayMatch(line.bytes, line.start, line.end)) {
      return false;
    } else if (!capturing.gaveUp()) {
      return true;
    }
    String text = line.textBefore(line.end);
    Matcher found = pattern.regex().matcher(text);
    if (!found.lookingAt()) {
      return false;
    }
    for (int group : pattern.regex().namedGroups().values()) {
      bounds[2 * group] = line.after(text.codePointCount(0, Math.max(0, found.start(group))));
      bounds[2 * group + 1] = line.after(text.codePointCount(0, Math.max(0, found.end(group))));
    }
    return true;
  }
}
