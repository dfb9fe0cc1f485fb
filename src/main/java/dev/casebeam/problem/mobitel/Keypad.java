package dev.casebeam.problem.mobitel;

import dev.casebeam.internal.text.BuiltInCase;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Output;
import dev.casebeam.problem.Slice;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Types words on one broken phone. */
final class Keypad extends BuiltInCase {
  private static final String[] LETTERS_OF_KEY = {
    "", "", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"
  };

  private static final int PAIR_BITS = 0x1F1F;
  private static final long HIGH_BITS = Bytes.ONES << 7;
  private static final VarHandle PAIRS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * By the low five bits of a letter and of the one after it: how to type the second. The low four
   * bits choose among {@link #presses}, and the others say how many bytes of that count.
   */
  private static final byte[] STROKES = new byte[PAIR_BITS + 1];

  static {
    for (int key = 0; key < LETTERS_OF_KEY.length; key++) {
      String letters = LETTERS_OF_KEY[key];
      for (int i = 0; i < letters.length(); i++) {
        for (int before = 'a' - 1; before <= 'z'; before++) {
          int pause = letters.indexOf(before) < 0 ? 0 : 1;
          STROKES[((letters.charAt(i) << 8) | before) & PAIR_BITS] =
              (byte) (((i + 1 + pause) << 4) | (pause << 3) | (key % 8));
        }
      }
    }
  }

  /** By key modulo 8: its button eight times over. From index 8 on, the same behind a '#'. */
  private final long[] presses = new long[16];

  Keypad(int[] keys) {
    for (int button = 1; button <= keys.length; button++) {
      int key = keys[button - 1] + 1;
      if (key > 1) {
        presses[key % 8] = ('0' + button) * Bytes.ONES;
        presses[key % 8 + 8] = (presses[key % 8] << 8) | '#';
      }
    }
  }

  @Override
  public void answer(Cursor query, Output out) throws Fault {
    Slice word = MobitelFormat.readWord(query);
    int end = word.start() + word.length();
    MobitelFormat.endWord(
        word, typeAll(word.array(), word.start(), end, presses, out) == end, query);
  }

  @Override
  public int answerClean(byte[] text, int start, int limit, Output out) {
    return typeAll(text, start, Math.min(limit, start + MobitelFormat.MAX_LETTERS), presses, out);
  }

  /** Types up to the first byte that is no letter, and returns its index or the limit. */
  private static int typeAll(byte[] text, int from, int limit, long[] presses, Output out) {
    int end = afterLetters(text, from, limit);
    if (end > from) {
      byte[] answer = out.reserve(5 * (end - from) + Long.BYTES);
      int at = typeSecond(text[from] << 8, presses, answer, out.length());
      for (int i = from; i < end - 1; i++) {
        at = typeSecond((char) PAIRS.get(text, i), presses, answer, at);
      }
      out.setLength(at);
    }
    return end;
  }

  /** Each write is too long, and the next one covers the excess. */
  private static int typeSecond(int pair, long[] presses, byte[] answer, int at) {
    int stroke = STROKES[pair & PAIR_BITS];
    Bytes.setLong(answer, at, presses[stroke & (presses.length - 1)]);
    return at + (stroke >> 4);
  }

  private static int afterLetters(byte[] text, int from, int limit) {
    for (int at = from; at < limit; at += Long.BYTES) {
      long small = Bytes.getLong(text, at) | (0x20 * Bytes.ONES);
      // A carry spoils only the bytes after the first that is no letter.
      long stops = ((small - 'a' * Bytes.ONES) | (small + (0x7F - 'z') * Bytes.ONES)) & HIGH_BITS;
      if (stops != 0) {
        return Math.min(limit, at + (Long.numberOfTrailingZeros(stops) >>> 3));
      }
    }
    return limit;
  }
}
