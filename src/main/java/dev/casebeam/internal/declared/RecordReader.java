package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.declared.Cutter.Places;
import dev.casebeam.internal.declared.Declaration.Cut;
import dev.casebeam.internal.declared.Pieces.Misfit;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Output;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the records that the framer finds into rows, for one thread. */
public final class RecordReader {
  /**
   * What the framer must know of a level. A test is null where the level has none.
   *
   * @param lines the test of a record's first line, and of each further line that it is owed
   * @param counts whether a record says how many records of the next level follow
   * @param end the test of the trailer that must close a record's block
   * @param hasIndex whether a field holds the record's index, which a guessed start lacks
   * @param hasLine the same for its line number
   */
  public record Level(
      String name,
      List<@Nullable LineMatcher> lines,
      @Nullable LineMatcher continued,
      boolean counts,
      @Nullable LineMatcher end,
      boolean endCounts,
      boolean hasIndex,
      boolean hasLine) {}

  /** From the outermost to the one that gives the rows. */
  public final List<Level> levels = new ArrayList<>();

  /** The lines to skip, besides blank ones. */
  public final LineMatcher[] ignored;

  public final Charset charset;

  private final DeclaredProblem problem;
  private final Values values;

  /** The readers of each level's own lines, and of its trailer. */
  private final LineReader[][] lines;

  private final LineReader[] trailers;

  /** The readers whose pieces a header names. */
  private final List<LineReader> named = new ArrayList<>();

  private final Output scratch = new Output();

  /** Null unless it suits the last level. */
  private final @Nullable SplitRow splitRow;

  /** Stands above the first level. */
  private final Header top;

  public RecordReader(DeclaredProblem problem) {
    this.problem = problem;
    Declaration declared = problem.declaration();
    charset = problem.marked() ? UTF_8 : declared.charset;
    ignored =
        declared.ignore.stream()
            .map(each -> new LineMatcher(each, charset))
            .toArray(LineMatcher[]::new);
    values = new Values(problem.rows(), declared.nulls);
    lines = new LineReader[declared.levels.size()][];
    trailers = new LineReader[lines.length];
    declared.levels.forEach(this::addLevel);
    top = new Header(new Places[named.size()]);
    Declaration.Level last = declared.levels.get(lines.length - 1);
    boolean oneLine = last.cuts.size() == 1 && last.continued == null && charset.equals(UTF_8);
    LineReader first = lines[lines.length - 1][0];
    boolean plain = oneLine && SplitRow.suits(first.cutter.cut);
    splitRow = plain ? new SplitRow(first.cutter, first.labels, values, problem) : null;
  }

  private void addLevel(Declaration.Level level) {
    int depth = levels.size();
    LineReader[] own = new LineReader[level.cuts.size()];
    for (int i = 0; i < own.length; i++) {
      boolean joined = level.continued != null && i == own.length - 1;
      own[i] = new LineReader(level.cuts.get(i), "this " + level.name, level.count, joined);
    }
    lines[depth] = own;
    LineMatcher end = null;
    if (level.end != null) {
      trailers[depth] =
          new LineReader(level.end, "the end of this " + level.name, level.endCount, false);
      end = trailers[depth].cutter.match;
    }
    var tests = Stream.of(own).<@Nullable LineMatcher>map(line -> line.cutter.match).toList();
    LineMatcher continued =
        level.continued == null ? null : new LineMatcher(level.continued, charset);
    levels.add(
        new Level(
            level.name,
            tests,
            continued,
            level.count != null,
            end,
            level.endCount != null,
            level.has(Field.Kind.INDEX),
            level.has(Field.Kind.LINE)));
  }

  /**
   * Reads a header, perhaps again, or only for its count.
   *
   * @param parent null at level 0, and in a guess that lacks it: a field that needs it is then bad
   */
  public Header open(int level, @Nullable Header parent, RecordText record) {
    Header above = parent == null ? top : parent;
    Header header = new Header(above.places);
    scratch.setLength(0);
    append(above.row, scratch);
    for (int i = 0; i < record.count; i++) {
      lines[level][i].readInto(header, record, i);
    }
    header.row = padded(scratch);
    return header;
  }

  /** Appends the row of a record under a good header, or under none. After a fault, drop it. */
  public void answer(@Nullable Header block, RecordText record, Output out) throws Fault {
    Header header = block == null ? top : block;
    int start = out.length();
    append(header.row, out);
    int own = out.length();
    if (splitRow == null || !splitRow.append(record.bytes, record.start(0), record.end(0), out)) {
      out.setLength(own);
      appendFields(header, record, out);
    }
    problem.rows().endRow(start, out);
  }

  private void appendFields(Header header, RecordText record, Output out) throws Fault {
    for (int i = 0; i < record.count; i++) {
      LineReader line = lines[lines.length - 1][i];
      line.cut(header, record, i);
      for (int field = 0; field < line.labels.length; field++) {
        line.read(field, record, i, out);
      }
    }
  }

  /** Checks the fields of a block's trailer, and returns its count, or -1 if it has none. */
  public long close(int level, Header block, RecordText trailer) throws Fault {
    Header end = new Header(block.places);
    end.count = -1;
    scratch.setLength(0);
    trailers[level].readInto(end, trailer, 0);
    if (end.fault != null) {
      throw end.fault;
    }
    return end.count;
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

    long count;

    /** The first bad field. */
    public @Nullable Fault fault;

    @Nullable Fault countFault;

    Header(@Nullable Places[] inherited) {
      places = inherited.clone();
    }

    void note(Fault found, boolean spoilsCount) {
      fault = fault == null ? found : fault;
      countFault = spoilsCount ? found : countFault;
    }

    /** How many records follow; 0 if the header broke off before its count. */
    public long count() throws Fault {
      if (countFault != null) {
        throw countFault;
      }
      return count;
    }
  }

  /** Reads the fields of one kind of line. */
  private final class LineReader {
    private final Cutter cutter;
    private final byte[][] labels;
    private final String what;
    private final @Nullable Field names;
    private final int amongNamed = named.size();

    /** The index of the field that counts, or -1. */
    private final int counter;

    LineReader(Cut cut, String what, @Nullable Field count, boolean joined) {
      this.what = what;
      cutter = new Cutter(cut, joined, charset);
      labels =
          cut.fields.stream()
              .map(field -> padded(values.rows.label(field.name)))
              .toArray(byte[][]::new);
      counter = cut.fields.indexOf(count);
      names = cut.names;
      if (names != null) {
        named.add(this);
      }
    }

    void cut(Header above, RecordText record, int line) throws Fault {
      cutter.line.set(record.bytes, record.start(line), record.end(line));
      try {
        cutter.cut(names == null ? null : above.places[amongNamed]);
      } catch (Misfit e) {
        throw fault(record, line, e.at, e.getMessage() + " in ", e.found);
      }
    }

    void read(int index, RecordText record, int line, Output out) throws Fault {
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
            throw badField(index, record, line, field.expected(charset));
          }
        }
      }
      if (!field.shown) {
        out.setLength(before);
      }
    }

    /** Goes on past a bad field, since the block's structure needs its count and its names. */
    void readInto(Header header, RecordText record, int line) {
      try {
        cut(header, record, line);
      } catch (Fault fault) {
        header.note(fault, counter >= 0);
        return;
      }
      for (int index = 0; index < labels.length; index++) {
        try {
          read(index, record, line, scratch);
          giveStructure(index, header, record, line);
        } catch (Fault fault) {
          header.note(fault, index == counter);
        }
      }
    }

    /** Takes the field that was just read as a count or as names, if that is what it is. */
    private void giveStructure(int index, Header header, RecordText record, int line) throws Fault {
      boolean isNull = values.isNull(cutter.text, cutter.start, cutter.end);
      if (index == counter) {
        if (isNull || values.units < 0) {
          throw badField(index, record, line, "a count of 0 or more");
        }
        header.count = values.units;
      }
      for (LineReader below : named) {
        try {
          if (cutter.fields[index] == below.names) {
            int end = isNull ? cutter.start : cutter.end;
            header.places[below.amongNamed] =
                below.cutter.placesAmong(cutter.text, cutter.start, end);
          }
        } catch (Misfit e) {
          throw badField(index, record, line, String.valueOf(e.getMessage()));
        }
      }
    }

    private Fault badField(int index, RecordText record, int line, String expected) {
      int at = cutter.select(index);
      String where = " in the field '" + cutter.fields[index].name + "' of ";
      return fault(
          record, line, at, expected + where, Quote.of(cutter.text, cutter.start, cutter.end));
    }

    /** Counts the column itself, as the line may have been recoded. */
    private Fault fault(RecordText record, int line, int at, String expectedIn, String found) {
      String before = cutter.line.textBefore(at);
      int column = before.contains("\n") ? 1 : before.codePointCount(0, before.length()) + 1;
      String message = "expected " + expectedIn + what + ", found " + found;
      return new Fault(new Diagnostic(record.firstLine + line, column, Quote.escape(message)));
    }
  }
}
