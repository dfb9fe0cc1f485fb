package dev.casebeam.internal.generate;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** Cases for mobitel. */
final class MobitelWriter extends CaseWriter {
  private static final int KEYS = 9;
  private static final int CONTEST_LETTERS = 100;
  private static final int BULK_LETTERS = 1_000_000;
  private static final List<String> LETTERS_OF_KEYS =
      List.of("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz");

  /** By their cycles: a phone that works, and keypads that are and are not their own inverse. */
  private static final List<List<Integer>> KEYPADS =
      List.of(List.of(), List.of(KEYS), List.of(2, 2, 2, 2), List.of(4, 5), List.of(3, 3, 3));

  private enum Word {
    REPEATED_LETTER,
    FOUR_PRESSES,
    ONE_KEY,
    ALPHABET,
    ONE_LETTER,
    LONGEST
  }

  private final Iterator<List<Integer>> keypads = dice.inTurn(KEYPADS);
  private final Iterator<Word> words = dice.inTurn(List.of(Word.values()));
  private boolean giantWritten;

  MobitelWriter(Pen pen, Recipe recipe) {
    super(pen, recipe);
  }

  @Override
  void writeRandom(long queries) throws IOException {
    pen.line(dice.permutation(KEYS));
    for (long query = 0; query < queries; query++) {
      pen.random(Pen.SMALL_LETTERS, dice.upTo(CONTEST_LETTERS)).endLine();
    }
  }

  @Override
  void writeEdge(long queries) throws IOException {
    pen.line(Keys.withCycles(KEYS, keypads.next(), dice));
    for (long query = 0; query < queries; query++) {
      writeWord(words.next());
      pen.endLine();
    }
  }

  @Override
  void writeMixed(int queries, int size) throws IOException {
    pen.line(dice.permutation(KEYS));
    for (int query = 0; query < queries; query++) {
      String twoKeys = dice.oneOf(LETTERS_OF_KEYS) + dice.oneOf(LETTERS_OF_KEYS);
      // The last is for the longest answer.
      String letters =
          dice.oneOf(List.of(Pen.SMALL_LETTERS, twoKeys, twoKeys, dice.oneOf(List.of("s", "z"))));
      pen.random(letters, dice.oftenExtreme(Math.min(size, CONTEST_LETTERS))).endLine();
    }
  }

  private void writeWord(Word word) {
    int length = 1 + dice.upTo(20);
    String key = dice.oneOf(LETTERS_OF_KEYS);
    switch (word) {
      case REPEATED_LETTER -> pen.text(key.substring(key.length() - 1).repeat(length));
      case FOUR_PRESSES -> pen.text("sz").random("pqrswxyz", length);
      case ONE_KEY -> pen.text(key).random(key, length);
      case ALPHABET -> pen.text(bulk ? Pen.LETTERS : Pen.SMALL_LETTERS);
      case ONE_LETTER -> pen.random(Pen.SMALL_LETTERS, 1);
      case LONGEST -> {
        pen.random(Pen.SMALL_LETTERS, bulk && !giantWritten ? BULK_LETTERS : CONTEST_LETTERS);
        giantWritten = true;
      }
    }
  }
}
