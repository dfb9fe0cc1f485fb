package dev.casebeam.problem.cipher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.text.TextCursor;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Slice;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The parser of cipher files, for the solver and for typed reads. */
final class CipherFormat implements Format<Cipher.Permutation, Cipher.Message> {
  static final Layout LAYOUT = Layout.untilMarker(Layout.Query.LINE, "0").withEndMarker("0");

  @Override
  public Layout layout() {
    return LAYOUT;
  }

  @Override
  public Cipher.Permutation readHeader(Cursor in) throws Fault {
    return new Cipher.Permutation(
        IntStream.of(readKey(in)).mapToObj(target -> target + 1).toList());
  }

  @Override
  public Cipher.Message readQuery(Cipher.Permutation key, Cursor in) throws Fault {
    int size = key.targets().size();
    Slice digits = readRounds(in);
    BigInteger rounds = new BigInteger(digits.text());
    return new Cipher.Message(rounds, decode(readMessage(digits, in, size), in, size));
  }

  /** Returns where each position moves to in one round, counted from 0. */
  static int[] readKey(Cursor in) throws Fault {
    int size = (int) in.number("the key length n", 1, in.contestLimits() ? 200 : 1_000_000);
    in.nextLine("the key length n");
    // The array grows with what the file supplies, not with what it announces.
    int[] key = new int[Math.min(size, 256)];
    if (size == key.length && ((TextCursor) in).cleanPermutation(key)) {
      return key;
    }
    BitSet taken = new BitSet();
    for (int i = 0; i < size; i++) {
      in.continueList();
      int target = (int) in.number("a number of the key", 1, size) - 1;
      if (taken.get(target)) {
        throw in.expected("a number that is not yet in the key");
      }
      taken.set(target);
      if (i == key.length) {
        key = Arrays.copyOf(key, Math.min(size, 2 * i));
      }
      key[i] = target;
    }
    in.endLine("the key's n numbers");
    return key;
  }

  static Slice readRounds(Cursor in) throws Fault {
    Slice rounds = in.digits("the number of rounds k");
    if (in.contestLimits() && rounds.byteAt(0) == '0') {
      throw in.expected("the number of rounds k (from 1)");
    }
    return rounds;
  }

  /** Up to {@code size} bytes of ASCII are a whole message. All else needs {@link #decode}. */
  static Slice readMessage(Slice rounds, Cursor in, int size) throws Fault {
    if (!in.skipSeparator()) {
      MissingZero.report(rounds.text(), (TextCursor) in);
    }
    // Room for n characters of four bytes, and for one more to quote in a fault.
    return in.restOfLine(4 * (size + 1));
  }

  /**
   * Checks the message that has just been read and the rest of its line, and drops extra spaces.
   */
  static String decode(Slice message, Cursor in, int size) throws Fault {
    ByteBuffer bytes = ByteBuffer.wrap(message.array(), message.start(), message.length());
    CharBuffer decoded = CharBuffer.allocate(message.length());
    boolean malformed = UTF_8.newDecoder().decode(bytes, decoded, true).isError();
    String all = decoded.flip().toString();
    int count = Math.min(size, all.codePointCount(0, all.length()));
    String text = all.substring(0, all.offsetByCodePoints(0, count));
    int at = text.getBytes(UTF_8).length;
    for (int i = 0; i < at && in.contestLimits(); i++) {
      if (message.byteAt(i) < 0) {
        throw in.expected("a message in ASCII", i);
      }
    }
    if (malformed && count < size) {
      throw in.expected("a message in UTF-8", at);
    }
    for (Slice excess = message; excess.length() > 0; excess = in.restOfLine(4096), at = 0) {
      for (; at < excess.length(); at++) {
        if (excess.byteAt(at) != ' ' || in.contestLimits()) {
          throw in.expected("the end of the message", at)
              .because("it is longer than the key length n = " + size);
        }
      }
    }
    return text;
  }
}
