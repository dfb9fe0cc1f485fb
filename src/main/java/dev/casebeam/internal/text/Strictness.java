package dev.casebeam.internal.text;

/** What becomes of text that is in doubt. */
public enum Strictness {
  /** Every warning is a fault. */
  STRICT,
  /** Signs that answers are missing or wrong are faults. Lesser doubts are warnings. */
  NORMAL,
  /** Those signs are warnings too. */
  LENIENT
}
