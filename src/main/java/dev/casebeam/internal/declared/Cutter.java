package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.declared.Declaration.Cut;
import dev.casebeam.internal.declared.Pieces.Misfit;
import dev.casebeam.internal.text.Wording;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Output;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the text of each field in one kind of line, for one thread. */
final class Cutter {
  /** The fields that take a piece, in the line's order; each field's piece; how many there are. */
  @SuppressWarnings("ArrayRecordComponent") // For the hot loop; never compared.
  record Places(int[] takers, int[] positions, int total) {}

  final Field[] fields;
  final Utf8Line line;

  /** The text that {@link #select} has chosen. */
  byte[] text = {};

  int start;
  int end;

  final Cut cut;
  private final @Nullable LineMatcher match;
  private final Pieces pieces;
  private final Places inOrder;
  private final int[] starts;
  private final int[] ends;
  private final boolean[] quoted;
  private final Output unquoted = new Output();

  /** With {@code joined}, the line may have been continued since it was tested. */
  Cutter(Cut cut, boolean joined, Charset charset) {
    this.cut = cut;
    fields = cut.fields.toArray(Field[]::new);
    line = new Utf8Line(charset);
    boolean needsMatch = joined || cut.fields.stream().anyMatch(field -> field.group > 0);
    match = cut.match != null && needsMatch ? new LineMatcher(cut.match, UTF_8, true) : null;
    pieces = new Pieces(cut.split, cut.quote);
    int[] takers = IntStream.range(0, fields.length).filter(i -> fields[i].piece != null).toArray();
    int[] positions = new int[fields.length];
    Arrays.setAll(positions, field -> Arrays.binarySearch(takers, field));
    inOrder = new Places(takers, positions, takers.length);
    starts = new int[fields.length];
    ends = new int[fields.length];
    quoted = new boolean[fields.length];
  }

  /** Cuts the {@link #line}. The places are null unless the cut has names and they were good. */
  void cut(@Nullable Places named) throws Misfit {
    if (match != null && !match.fits(line.bytes, line.start, line.end)) {
      throw new Misfit(line.start, "lines that fit its 'match' once joined", line.quoted());
    }
    for (int i = 0; inOrder.total < fields.length && i < fields.length; i++) {
      if (match != null && fields[i].group > 0) {
        starts[i] = match.bounds[2 * fields[i].group];
        ends[i] = match.bounds[2 * fields[i].group + 1];
      } else if (fields[i].first > 0) {
        starts[i] = line.after(fields[i].first - 1);
        ends[i] = line.after(fields[i].last);
      }
    }
    Places places = cut.names == null || inOrder.total == 0 ? inOrder : named;
    if (places == null) {
      throw new Misfit(line.start, "names for the pieces", "a header that gives none");
    } else if (places.total > 0) {
      takePieces(places);
    }
  }

  private void takePieces(Places places) throws Misfit {
    pieces.reset(line.bytes, line.start, line.end);
    int[] takers = places.takers;
    int rest = cut.hasRest ? places.total - 1 : -1;
    int trouble = line.end;
    int count = 0;
    for (int i = 0; count == rest ? pieces.takeRest() : pieces.advance(); count++) {
      for (; i < takers.length && places.positions[takers[i]] == count; i++) {
        starts[takers[i]] = pieces.start;
        ends[takers[i]] = pieces.end;
        quoted[takers[i]] = pieces.quoted;
      }
      trouble = count == places.total ? pieces.start : trouble;
    }
    if (count != places.total) {
      String many = Wording.count(cut.hasRest ? rest : places.total, "piece", "pieces");
      String gap = cut.split.isEmpty() ? "blanks" : Utf8Line.quote(cut.split);
      String expected = (cut.hasRest ? "at least " : "") + many + " split at " + gap;
      throw new Misfit(trouble, expected, count + " in " + line.quoted());
    }
  }

  /** Chooses a field's {@link #text}, and returns where it starts in the line. */
  int select(int index) {
    Field field = fields[index];
    boolean trim = field.kind != Field.Kind.STRING || (field.trim && !quoted[index]);
    return select(line.bytes, starts[index], ends[index], quoted[index], trim);
  }

  int select(byte[] bytes, int from, int to, boolean inQuotes, boolean trim) {
    while (trim && from < to && Pieces.isBlank(bytes[from])) {
      from++;
    }
    while (trim && from < to && Pieces.isBlank(bytes[to - 1])) {
      to--;
    }
    if (inQuotes) {
      unquoted.setLength(0);
      for (int at = from; at < to; at += bytes[at] == cut.quote.charAt(0) ? 2 : 1) {
        unquoted.append(bytes[at]);
      }
    }
    text = inQuotes ? unquoted.reserve(Bytes.SLACK) : bytes;
    start = inQuotes ? 0 : from;
    end = inQuotes ? unquoted.length() : to;
    return from;
  }

  /** Finds each field's piece among the names that a header gives. */
  Places placesAmong(byte[] names, int from, int to) throws Misfit {
    int[] positions = new int[fields.length];
    Arrays.fill(positions, -1);
    int count = 0;
    for (pieces.reset(names, from, to); pieces.advance(); count++) {
      select(names, pieces.start, pieces.end, pieces.quoted, !pieces.quoted);
      String name = new String(text, start, end - start, UTF_8);
      for (int field : inOrder.takers) {
        positions[field] =
            positions[field] < 0 && name.equals(fields[field].piece) ? count : positions[field];
      }
    }
    for (int field : inOrder.takers) {
      if (positions[field] < 0) {
        throw new Misfit(
            from, "a column named '" + fields[field].piece + "'", Quote.of(names, from, to));
      }
    }
    Comparator<Integer> byPosition = Comparator.comparingInt(field -> positions[field]);
    int[] takers =
        IntStream.of(inOrder.takers).boxed().sorted(byPosition).mapToInt(i -> i).toArray();
    return new Places(takers, positions, count);
  }
}
