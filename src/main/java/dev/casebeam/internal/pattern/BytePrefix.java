package dev.casebeam.internal.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Collects up to eight bytes that must come next, each out of one range, as in {@code \d{4}-\d\d-}.
 * {@link Instruction#fitsPrefix} tests them all at once. Each field has a byte for each of them.
 */
final class BytePrefix {
  private static final int CASE_BIT = 'a' - 'A';

  int length;

  /** The high bit, for the bytes that there are. */
  long mask;

  /** The bit that makes a letter small, for those that may have either case. */
  long caseBits;

  /** The high bit that the byte must have. */
  long highBits;

  /** Added to the low seven bits, sets the high bit unless they are too small. */
  long toReachFirst;

  /** Added to the low seven bits, sets the high bit if they are too large. */
  long toPassLast;

  /**
   * Adds a character if there is room, and if it is a literal in any case or one range of ASCII.
   */
  boolean add(CharClass members) {
    if (members.isAsciiRange() && length < Long.BYTES) {
      addByte(members.first(0), members.last(0));
      return true;
    } else if (isLetterInBothCases(members) && length < Long.BYTES) {
      caseBits |= (long) CASE_BIT << (Byte.SIZE * length);
      addByte(members.first(1), members.first(1));
      return true;
    } else if (members.rangeCount() != 1 || members.first(0) != members.last(0)) {
      return false;
    }
    int literal = members.first(0);
    byte[] encoded = Character.toString(literal).getBytes(UTF_8);
    // U+FFFD also stands for invalid bytes, and a surrogate has no encoding.
    if (literal == Utf8.REPLACEMENT
        || Character.getType(literal) == Character.SURROGATE
        || length + encoded.length > Long.BYTES) {
      return false;
    }
    for (byte each : encoded) {
      addByte(each & 0xFF, each & 0xFF);
    }
    return true;
  }

  private static boolean isLetterInBothCases(CharClass members) {
    return members.isAscii()
        && members.rangeCount() == 2
        && members.firstBytes().cardinality() == 2
        && (members.first(0) | CASE_BIT) == members.first(1);
  }

  private void addByte(int first, int last) {
    int shift = Byte.SIZE * length++;
    mask |= 0x80L << shift;
    highBits |= (first & 0x80L) << shift;
    toReachFirst |= (0x80L - (first & 0x7F)) << shift;
    toPassLast |= (0x7FL - (last & 0x7F)) << shift;
  }
}
