package dev.casebeam.internal.text;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads sizes such as {@code 64k}. */
public final class Sizes {
  private static final Pattern SIZE = Pattern.compile("([0-9]+)([kmg]?)b?");

  private Sizes() {}

  /** The bytes that {@code text} stands for; k, m and g are powers of 1024. */
  public static long parse(String option, String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int power = size.group(2).isEmpty() ? 0 : "kmg".indexOf(size.group(2)) + 1;
      BigInteger bytes = new BigInteger(size.group(1)).shiftLeft(10 * power);
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return bytes.longValueExact();
      }
    }
    throw new UsageException(
        option + " must be a size from 1, such as 4096, 64k, 32m or 1g, but was '" + text + "'");
  }

  /** The same for an option that need not be given. */
  public static long parse(String option, @Nullable String text, long otherwise) {
    return text == null ? otherwise : parse(option, text);
  }
}
