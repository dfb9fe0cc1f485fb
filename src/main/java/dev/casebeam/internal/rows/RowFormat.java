package dev.casebeam.internal.rows;

import static dev.casebeam.problem.Bytes.ONES;
import static dev.casebeam.problem.Bytes.below;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Output;

/** How a row's values are written: as a JSON object, or as {@link PackedRows}. */
public enum RowFormat {
  JSON,
  PACKED;

  /** What stands before a column's value. */
  public Output label(String column) {
    Output label = new Output();
    if (this == JSON) {
      appendText(column, label.append(','));
      label.append(':');
    }
    return label;
  }

  public void appendNull(Output out) {
    out.append(this == JSON ? "null" : "\0");
  }

  public void appendNumber(long number, Output out) {
    if (this == JSON) {
      out.append(number);
    } else {
      PackedRows.appendWord(out, number);
    }
  }

  public void appendText(String text, Output out) {
    byte[] utf8 = text.getBytes(UTF_8);
    appendText(utf8, 0, utf8.length, out);
  }

  /** Takes valid UTF-8. */
  public void appendText(byte[] utf8, int start, int end, Output out) {
    if (this == PACKED) {
      PackedRows.appendWord(out, end - start);
      out.append(utf8, start, end - start);
      return;
    }
    int written = start;
    out.append('"');
    for (int at = start; at < end; at++) {
      if (at + Long.BYTES <= end && !needsEscapes(Bytes.getLong(utf8, at))) {
        at += Long.BYTES - 1;
      } else if ((utf8[at] & 0xFF) < ' ' || utf8[at] == '"' || utf8[at] == '\\') {
        int named = "\"\\\n\t\r\b\f".indexOf(utf8[at]);
        out.append(utf8, written, at - written).append('\\');
        out.append(
            named < 0 ? "u%04X".formatted(utf8[at]) : "\"\\ntrbf".substring(named, named + 1));
        written = at + 1;
      }
    }
    out.append(utf8, written, end - written).append('"');
  }

  private static boolean needsEscapes(long word) {
    return (below(word, ' ') | below(word ^ ('"' * ONES), 1) | below(word ^ ('\\' * ONES), 1)) != 0;
  }

  /** Ends the row whose first label is at {@code start}. */
  public void endRow(int start, Output out) {
    if (this == JSON) {
      // The brace takes the place of that label's comma.
      out.setLength(Math.max(out.length(), start + 1));
      out.append('}').reserve(0)[start] = '{';
    }
    out.append('\n');
  }
}
