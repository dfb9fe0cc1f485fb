package dev.casebeam.internal.declared;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Applies a pattern for one thread: quickly where that settles it, and otherwise with RE2/J. */
public final class LineMatcher {
  /** If it captures, the start and the end of each named group; equal if it took no part. */
  final int[] bounds;

  private final Pattern regex;
  private final QuickMatcher quick;
  private final Utf8Line line;

  /** One that {@code captures} must be given UTF-8, since its bounds lie in the given bytes. */
  public LineMatcher(LinePattern pattern, Charset charset, boolean captures) {
    regex = pattern.regex();
    bounds = new int[captures ? 2 * (regex.groupCount() + 1) : 0];
    quick = new QuickMatcher(pattern.tokens(), captures ? bounds : null);
    line = new Utf8Line(charset);
  }

  /** False if no line that starts with this byte, from 0 to 255, fits. */
  public boolean mayStartWith(int firstByte) {
    return quick.mayStartWith((byte) firstByte);
  }

  /** Tests a whole line, which has no line end and may be empty. */
  public boolean fits(byte[] bytes, int start, int end) {
    Arrays.fill(bounds, start);
    return quick.mayMatch(bytes, start, end) && (!quick.gaveUp() || fitsRegex(bytes, start, end));
  }

  private boolean fitsRegex(byte[] bytes, int start, int end) {
    line.set(bytes, start, end);
    String text = line.textBefore(line.end);
    Matcher found = regex.matcher(text);
    boolean fits = found.lookingAt();
    if (fits && bounds.length > 0) {
      for (int group : regex.namedGroups().values()) {
        bounds[2 * group] = line.after(text.codePointCount(0, Math.max(0, found.start(group))));
        bounds[2 * group + 1] = line.after(text.codePointCount(0, Math.max(0, found.end(group))));
      }
    }
    return fits;
  }
}
