package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.declared.Cutter.Places;
import dev.casebeam.internal.declared.Declaration.Cut;
import dev.casebeam.internal.declared.Declaration.Level;
import dev.casebeam.internal.declared.Pieces.Misfit;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Output;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the records that the framer finds into rows, for one thread. */
public final class RecordReader {
  public final Declaration declared;
  public final Charset charset;

  /** The record or trailer to be read, which the framer fills. */
  public final RecordText record;

  private final DeclaredProblem problem;
  private final Values values;
  private final Output scratch = new Output();

  /** The readers of each level's own lines, and of its trailer. */
  private final LineReader[][] lines;

  private final LineReader[] trailers;

  /** The readers whose pieces a header names. */
  private final List<LineReader> named = new ArrayList<>();

  /** Null unless it suits the last level. */
  private final @Nullable SplitRow splitRow;

  /** Stands above the first level. */
  private final Header top;

  public RecordReader(DeclaredProblem problem) {
    this.problem = problem;
    declared = problem.declaration();
    charset = problem.marked() ? UTF_8 : declared.charset;
    values = new Values(problem.rows(), declared.nulls);
    List<Level> levels = declared.levels;
    record = new RecordText(levels.stream().mapToInt(each -> each.cuts.size()).max().orElseThrow());
    lines = new LineReader[levels.size()][];
    trailers = new LineReader[levels.size()];
    for (int depth = 0; depth < levels.size(); depth++) {
      Level level = levels.get(depth);
      String what = "this " + level.name;
      lines[depth] = new LineReader[level.cuts.size()];
      for (int i = 0; i < level.cuts.size(); i++) {
        boolean joined = level.continued != null && i == level.cuts.size() - 1;
        lines[depth][i] = new LineReader(level.cuts.get(i), i, what, level.count, joined);
      }
      if (level.end != null) {
        trailers[depth] = new LineReader(level.end, 0, "the end of " + what, level.endCount, false);
      }
    }
    top = new Header(new Places[named.size()], false);
    LineReader row = lines[levels.size() - 1][0];
    boolean plain = levels.get(levels.size() - 1).isOneLine() && charset.equals(UTF_8);
    splitRow =
        plain && SplitRow.suits(row.cutter.cut)
            ? new SplitRow(row.cutter, row.labels, values, problem)
            : null;
  }

  /**
   * Reads a header, perhaps again, or only for its count.
   *
   * @param parent null at level 0, and in a guess that lacks it: a field that needs it is then bad
   */
  public Header open(int level, @Nullable Header parent) {
    Header above = parent == null ? top : parent;
    Header header = new Header(above.places, above.spoilt);
    scratch.setLength(0);
    append(above.row, scratch);
    for (int i = 0; i < record.count; i++) {
      lines[level][i].readInto(header);
    }
    header.row = padded(scratch);
    return header;
  }

  /** Checks the fields of a block's trailer, and returns its count, or -1 if it has none. */
  public long close(int level, Header block) throws Fault {
    Header end = new Header(block.places, false);
    scratch.setLength(0);
    trailers[level].readInto(end);
    if (end.fault != null) {
      throw end.fault;
    }
    return end.count;
  }

  /** Appends the row of a record under a good header, or under none. After a fault, drop it. */
  public void answer(@Nullable Header block, Output out) throws Fault {
    Header header = block == null ? top : block;
    int start = out.length();
    append(header.row, out);
    int own = out.length();
    if (splitRow == null || !splitRow.append(record.bytes, record.start(0), record.end(0), out)) {
      out.setLength(own);
      appendFields(header, out);
    }
    problem.rows().endRow(start, out);
  }

  private void appendFields(Header header, Output out) throws Fault {
    for (int i = 0; i < record.count; i++) {
      LineReader line = lines[lines.length - 1][i];
      line.cut(header);
      for (int field = 0; field < line.labels.length; field++) {
        line.read(field, out);
      }
    }
  }

  /** With {@link Bytes#SLACK} bytes to spare, which makes short ones quick to copy. */
  private static byte[] padded(Output text) {
    return Arrays.copyOf(text.reserve(0), text.length() + Bytes.SLACK);
  }

  private static void append(byte[] padded, Output out) {
    int length = padded.length - Bytes.SLACK;
    Bytes.copy(padded, 0, out.reserve(padded.length), out.length(), length);
    out.setLength(out.length() + length);
  }

  /** A header that has been read. It keeps nothing that was lent. */
  public static final class Header {
    /** For each of the {@link #named} readers, if this header or one above it names its pieces. */
    final @Nullable Places[] places;

    /** How each row of the block starts: with the fields of this header and those above it. */
    byte[] row = new byte[Bytes.SLACK];

    /** How many records follow, or -1 if it does not say. */
    public long count = -1;

    /** The first bad field, and the one that hides the count. */
    public @Nullable Fault fault;

    public @Nullable Fault countFault;

    /** Whether this header or one above it has a bad field. */
    public boolean spoilt;

    Header(@Nullable Places[] inherited, boolean spoilt) {
      places = inherited.clone();
      this.spoilt = spoilt;
    }

    void note(Fault found, boolean spoilsCount) {
      spoilt = true;
      fault = fault == null ? found : fault;
      countFault = spoilsCount ? found : countFault;
    }
  }

  /** Reads the fields of one kind of line. */
  private final class LineReader {
    private final Cutter cutter;
    private final byte[][] labels;
    private final String what;
    private final int line;
    private final int amongNamed = named.size();

    /** The index of the field that counts, or -1. */
    private final int counter;

    /** Reads the {@code line} of a record, from 0. Faults call that record {@code what}. */
    LineReader(Cut cut, int line, String what, @Nullable Field count, boolean joined) {
      this.line = line;
      this.what = what;
      cutter = new Cutter(cut, joined, charset);
      labels =
          cut.fields.stream()
              .map(field -> padded(values.rows.label(field.name)))
              .toArray(byte[][]::new);
      counter = cut.fields.indexOf(count);
      if (cut.names != null) {
        named.add(this);
      }
    }

    void cut(Header above) throws Fault {
      cutter.line.set(record.bytes, record.start(line), record.end(line));
      try {
        cutter.cut(cutter.cut.names == null ? null : above.places[amongNamed]);
      } catch (Misfit e) {
        throw fault(e.at, e.getMessage() + " in ", e.found);
      }
    }

    void read(int index, Output out) throws Fault {
      Field field = cutter.fields[index];
      int before = out.length();
      append(labels[index], out);
      switch (field.kind) {
        case FILE -> values.rows.appendText(problem.file(), out);
        case LINE -> values.rows.appendNumber(record.firstLine, out);
        case INDEX -> values.rows.appendNumber(record.index, out);
        default -> {
          cutter.select(index);
          if (!values.append(field, cutter.text, cutter.start, cutter.end, out)) {
            throw badField(index, field.expected(charset));
          }
        }
      }
      if (!field.shown) {
        out.setLength(before);
      }
    }

    /** Goes on past a bad field, since the block's structure needs its count and its names. */
    void readInto(Header header) {
      try {
        cut(header);
      } catch (Fault fault) {
        header.note(fault, counter >= 0);
        return;
      }
      for (int index = 0; index < labels.length; index++) {
        try {
          read(index, scratch);
          giveStructure(index, header);
        } catch (Fault fault) {
          header.note(fault, index == counter);
        }
      }
    }

    /** Takes the field that was just read as a count or as names, if that is what it is. */
    private void giveStructure(int index, Header header) throws Fault {
      boolean isNull = values.isNull(cutter.text, cutter.start, cutter.end);
      if (index == counter) {
        if (isNull || values.units < 0) {
          throw badField(index, "a count of 0 or more");
        }
        header.count = values.units;
      }
      for (LineReader below : named) {
        try {
          if (cutter.fields[index] == below.cutter.cut.names) {
            int end = isNull ? cutter.start : cutter.end;
            header.places[below.amongNamed] =
                below.cutter.placesAmong(cutter.text, cutter.start, end);
          }
        } catch (Misfit e) {
          throw badField(index, String.valueOf(e.getMessage()));
        }
      }
    }

    private Fault badField(int index, String expected) {
      int at = cutter.select(index);
      String where = " in the field '" + cutter.fields[index].name + "' of ";
      return fault(at, expected + where, Quote.of(cutter.text, cutter.start, cutter.end));
    }

    /** Counts the column itself, as the line may have been recoded. */
    private Fault fault(int at, String expectedIn, String found) {
      String before = cutter.line.textBefore(at);
      int column = before.contains("\n") ? 1 : before.codePointCount(0, before.length()) + 1;
      String message = "expected " + expectedIn + what + ", found " + found;
      return new Fault(new Diagnostic(record.firstLine + line, column, Quote.escape(message)));
    }
  }
}
