package example;

import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Line;
import dev.casebeam.problem.Output;
import dev.casebeam.problem.Problem;
import dev.casebeam.problem.Slice;

/** For each FASTA record: its ID, its length, and how many of its bases are G or C. */
public final class Fasta implements Problem {
  @Override
  public String name() {
    return "fasta";
  }

  @Override
  public Layout layout() {
    return Layout.byLine(
            Layout.Query.LINE, line -> line.startsWith(">") ? Line.Kind.HEADER : Line.Kind.QUERY)
        .withWholeCases();
  }

  @Override
  public Case readHeader(Cursor in) throws Fault {
    in.expect(">");
    String id = in.skipSeparator() || in.atLineEnd() ? "" : in.token("an ID", 1 << 20).text();
    in.skipRestOfLine();
    return new Sequence(id);
  }

  private static final class Sequence implements Case {
    private final String id;
    private long length;
    private long gc;

    Sequence(String id) {
      this.id = id;
    }

    /** Takes a line in pieces, since it may be a whole chromosome. */
    @Override
    public void answer(Cursor line, Output out) throws Fault {
      do {
        Slice bases = line.restOfLine(1 << 16);
        if (!countIfLetters(bases)) {
          count(bases, line);
        }
      } while (!line.atLineEnd());
      line.omitAnswer();
    }

    private void count(Slice bases, Cursor line) throws Fault {
      for (int i = 0; i < bases.length(); i++) {
        int base = bases.byteAt(i) & 0xFF;
        if (base == '>') {
          throw line.expected("a base", i).because("two files may have been joined").structural();
        }
        boolean continuesCharacter = (base & 0xC0) == 0x80;
        length += base <= ' ' || continuesCharacter ? 0 : 1;
        // C, G, c and g differ in two bits only.
        gc += (base | 0x24) == 'g' ? 1 : 0;
      }
    }

    /** The same for eight bytes at a time, if all are from '@' to DEL, as letters are. */
    private boolean countIfLetters(Slice bases) {
      byte[] bytes = bases.array();
      int end = bases.start() + bases.length();
      int at = bases.start();
      long strays = 0;
      long found = 0;
      for (; at + 8 <= end; at += 8) {
        long word = Bytes.getLong(bytes, at) ^ '@' * Bytes.ONES;
        strays |= word;
        found += countGc(word);
      }
      long last = (Bytes.getLong(bytes, at) ^ '@' * Bytes.ONES) & ~(-1L << 8 * (end - at));
      boolean letters = ((strays | last) & 0xC0 * Bytes.ONES) == 0;
      length += letters ? bases.length() : 0;
      gc += letters ? found + countGc(last) : 0;
      return letters;
    }

    /**
     * Takes letters less '@'. G and C become zero, and only a zero leaves its high bit standing.
     */
    private static int countGc(long word) {
      long others = (word | 0x24 * Bytes.ONES) ^ 0x27 * Bytes.ONES;
      return Long.bitCount((0x80 * Bytes.ONES - others) & 0x80 * Bytes.ONES);
    }

    @Override
    public void end(Cursor trailer, Output out) {
      out.append(id).append('\t').append(length).append('\t').append(gc);
    }
  }
}
