package dev.casebeam.problem.mobitel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.text.TextCursor;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Slice;
import java.util.stream.IntStream;

/** The parser of mobitel files, for the solver and for typed reads. */
final class MobitelFormat implements Format<Mobitel.Phone, String> {
  static final Layout LAYOUT = Layout.untilHeader(Layout.Query.LINE, Scan::isDigit);

  private static final int BUTTONS = 9;
  static final int MAX_LETTERS = 1_000_000;

  @Override
  public Layout layout() {
    return LAYOUT;
  }

  @Override
  public Mobitel.Phone readHeader(Cursor in) throws Fault {
    return new Mobitel.Phone(IntStream.of(readKeys(in)).mapToObj(key -> key + 1).toList());
  }

  @Override
  public String readQuery(Mobitel.Phone phone, Cursor in) throws Fault {
    Slice word = readWord(in);
    String text = new String(word.array(), word.start(), word.length(), US_ASCII);
    endWord(word, false, in);
    return text;
  }

  /** Returns the key that each button acts as, counted from 0. */
  static int[] readKeys(Cursor in) throws Fault {
    int[] keys = new int[BUTTONS];
    if (((TextCursor) in).cleanPermutation(keys)) {
      return keys;
    }
    int taken = 0;
    for (int button = 0; button < BUTTONS; button++) {
      keys[button] = (int) in.number("one of the keypad's nine keys", 1, BUTTONS) - 1;
      if ((taken & (1 << keys[button])) != 0) {
        throw in.expected("a key that is not yet on the keypad");
      }
      taken |= 1 << keys[button];
    }
    in.endLine("the keypad's nine keys");
    return keys;
  }

  /** Reads a word, which {@link #endWord} then checks. */
  static Slice readWord(Cursor in) throws Fault {
    try {
      return in.token("a word", in.contestLimits() ? 100 : MAX_LETTERS);
    } catch (Fault fault) {
      throw judged(fault, false, in);
    }
  }

  /** Checks the word, unless the caller has seen that it has {@code lettersOnly}, and its line. */
  static void endWord(Slice word, boolean lettersOnly, Cursor in) throws Fault {
    boolean digitSeen = false;
    try {
      if (!lettersOnly || in.contestLimits()) {
        digitSeen = hasDigit(word);
        checkLetters(word, in);
      }
      in.endLine("the word");
    } catch (Fault fault) {
      throw judged(fault, digitSeen, in);
    }
  }

  /** A line with a digit may be a damaged keypad, on which the next words depend. */
  private static Fault judged(Fault fault, boolean digitSeen, Cursor in) throws Fault {
    return digitSeen || hasDigit(in.restOfLine(MAX_LETTERS)) ? fault.structural() : fault;
  }

  private static void checkLetters(Slice word, Cursor in) throws Fault {
    for (int i = 0; i < word.length(); i++) {
      byte letter = word.byteAt(i);
      if (letter < 0 || !Character.isLetter(letter)) {
        throw in.expected("a letter from a to z", i);
      }
      if (letter < 'a' && in.contestLimits()) {
        throw in.expected("a small letter", i);
      }
    }
  }

  private static boolean hasDigit(Slice text) {
    return IntStream.range(0, text.length()).anyMatch(i -> Scan.isDigit(text.byteAt(i)));
  }
}
