package dev.casebeam.internal.generate;

import java.io.IOException;

/** Writes the cases of one problem, one after another. */
abstract class CaseWriter {
  final Pen pen;
  final Dice dice;
  final boolean bulk;

  CaseWriter(Pen pen, Recipe recipe) {
    this.pen = pen;
    this.dice = pen.dice;
    this.bulk = recipe.bulk();
  }

  /** Writes a random case within the contest's limits. */
  abstract void writeRandom(long queries) throws IOException;

  /** Writes the next of a round of cases that aim at known mistakes. */
  abstract void writeEdge(long queries) throws IOException;

  /**
   * Writes a case within the contest's limits in which each choice is extreme or ordinary on its
   * own, so that edges meet which the fixed round keeps apart.
   *
   * @param size the longest that a list or a word may be
   */
  abstract void writeMixed(int queries, int size) throws IOException;
}
