package dev.casebeam.internal.text;

/** The byte-order mark that a file began with. A text that had one is read as UTF-8. */
public enum Mark {
  NONE,
  UTF_8,
  UTF_16,
  UTF_32;

  /** The name of the charset that the file was saved in. */
  public String charsetName() {
    return this == NONE ? "UTF-8" : name().replace('_', '-');
  }

  /** How many bytes of a splittable file come before its text. */
  public int textStart() {
    return this == UTF_8 ? Encoding.UTF_8_MARKED.textStart() : 0;
  }
}
