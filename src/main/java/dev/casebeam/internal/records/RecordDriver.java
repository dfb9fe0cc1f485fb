package dev.casebeam.internal.records;

import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.PlainLine;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.fields.RecordReader;
import dev.casebeam.internal.fields.RecordText;
import dev.casebeam.internal.fields.RepeatReader;
import dev.casebeam.internal.lines.TextLine;
import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Framing;
import dev.casebeam.internal.parse.QueryPlace;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.rows.RowWriter;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.Strictness;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.checkerframework.checker.nullness.qual.Nullable;

/** Reads the records of a declared format, and makes each a row or a reject. */
final class RecordDriver implements Driver, BlockEvents {
  private static final String UNENDED = "the last line has no line end; the file may be cut short";

  private final Reading reading;
  private final TextSource source;
  private final Rules rules;
  final RecordFramer framer;
  private final BlockChecks checks;
  private final TableRows rows;
  private final GuessCheck guesses;

  /** The levels whose rejects are numbered as queries, as bits. */
  private final long ofQueries;

  private final List<Diagnostic> warnings = new ArrayList<>();
  private AnswerListener listener = AnswerListener.NONE;
  private @Nullable JsonAnswers text;
  private long rejectedQueries;

  /** Whether the file's last line went to the item that was taken last, and lacks its end. */
  private boolean unended;

  RecordDriver(Reading reading, TextSource source, RecordFramer framer, Rules rules) {
    this.reading = reading;
    this.source = source;
    this.framer = framer;
    this.rules = rules;
    framer.tell(this);
    checks = new BlockChecks(framer);
    rows = new TableRows(reading, framer.readers.slots);
    List<Level> usual = reading.declaration().defaultTable.levels;
    ofQueries = usual.stream().anyMatch(Level::isHeader) ? 0 : Tree.bitsOf(usual.stream());
    guesses = new GuessCheck(reading, framer);
  }

  @Override
  public SplitOutcome run(Checkpoint start, long end, AnswerListener to) throws IOException {
    begin(to);
    Checkpoint reached = null;
    Diagnostic fault = null;
    try {
      reached = answer(start, end);
    } catch (Fault e) {
      fault = e.diagnostic();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (text != null) {
      text.rows.flush();
    }
    long cases = Math.max(framer.caseNumber() - start.caseNumber(), 0);
    return new SplitOutcome(
        cases,
        rows.count() + rejectedQueries,
        rows.count(),
        List.copyOf(warnings),
        fault,
        reached,
        checks.totals(reached != null));
  }

  private void begin(AnswerListener to) {
    listener = to;
    warnings.clear();
    rejectedQueries = 0;
    unended = false;
    checks.forget();
    text = to.wantsText() ? new JsonAnswers(reading.tables().get(0).type, to) : null;
    List<RowWriter> writers =
        new ArrayList<>(Collections.nCopies(reading.tables().size(), RowWriter.NONE));
    if (text != null) {
      writers.set(0, text.rows);
    }
    rows.begin(to.tables().isEmpty() ? writers : to.tables());
  }

  private @Nullable Checkpoint answer(Checkpoint start, long end) throws Fault, IOException {
    framer.resume(start);
    checks.begin();
    while (framer.atItemBefore(end)) {
      if (framer.atQuery()) {
        readQueries(end);
      } else {
        readBoundary();
      }
    }
    if (framer.atItem()) {
      return framer.checkpoint();
    }
    readEnd();
    return null;
  }

  /** The hot loop. It returns now and then, so that it is compiled as a whole method. */
  private void readQueries(long end) throws Fault, IOException {
    for (int i = 0; i < 1024 && framer.atQuery() && framer.atItemBefore(end); i++) {
      RecordReader record = readRecord();
      PlainLine plain = record.plainLine();
      if (plain != null
          && record.flaws.bad() == null
          && mayReadPlainly(record.level)
          && framer.atItemBefore(end)) {
        readPlainly(record.level, plain, end);
      }
    }
  }

  private boolean mayReadPlainly(Level level) {
    return framer.atAnother(level)
        && framer.walk.in.limitOfRun() > 0
        && !framer.isRejected(level.depth())
        && listener.queries() == null
        && framer.walk.tracer == null;
  }

  /** Reads a run of good records of one level, with none of the bookkeeping that others need. */
  private void readPlainly(Level level, PlainLine plain, long end) throws IOException {
    TextLine line = framer.walk.line;
    byte[] bytes = line.bytes;
    int limit = framer.walk.in.limitOfRun();
    int stop = line.start + (int) Math.min(end - line.offset, limit - line.start);
    Framing.Open block = framer.block(framer.depth());
    long most = block.count - block.records;
    Claims claims = framer.walk.claims;
    int claim = framer.claim();
    TableRows.RowRun written = rows.runOf(level);
    boolean adds = checks.adds(level);
    int at = line.start;
    int count = 0;
    for (; at < stop && count < most; count++) {
      int lineEnd = plain.read(bytes, at, limit);
      if (lineEnd == PlainLine.NOT_PLAIN
          || !claims.isRecordOf(claim, block.level, bytes, at, lineEnd)) {
        break;
      }
      if (adds) {
        checks.add(level);
      }
      if (written != null) {
        written.write();
      }
      at = lineEnd + (bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n' ? 2 : 1);
    }
    rows.noteRun(level, count);
    framer.passRun(level, count, at);
  }

  private void readBoundary() throws Fault, IOException {
    if (framer.atTrailer()) {
      framer.takeTrailer();
      unended = false;
      framer.moveOn();
    } else {
      readRecord();
    }
  }

  private RecordReader readRecord() throws Fault, IOException {
    RecordReader record = framer.takeRecord();
    trace(record);
    Level level = record.level;
    if (!level.isHeader()) {
      checks.count(record.text);
    }
    if (record.flaws.bad() != null || record.flaws.structural() != null) {
      reject(record);
    } else if (!framer.isRejected(level.depth())) {
      checks.add(level);
      if (level.trailer() == null && rows.writes(level)) {
        write(record);
      }
      if (!record.repeats.isEmpty()) {
        readRepeats(record);
      }
    }
    unended = record.text.unended;
    framer.moveOn();
    return record;
  }

  /** They were all read once, to learn that none is bad. Only those that count are read again. */
  private void readRepeats(RecordReader parent) throws Fault, IOException {
    rows.noteNewParent();
    for (int i = 0; i < parent.repeats.size(); i++) {
      RepeatReader repeats = parent.repeats.get(i);
      Level level = repeats.hit.level;
      boolean written = rows.writes(level);
      long before = 0;
      for (int earlier = 0; earlier < i; earlier++) {
        RepeatReader other = parent.repeats.get(earlier);
        before += other.hit.level.name.equals(level.name) ? other.count : 0;
      }
      repeats.rewind();
      for (int hit = 1; hit <= repeats.count && (written || checks.adds(level)); hit++) {
        repeats.readNext(before + hit);
        trace(repeats.hit);
        checks.add(level);
        if (written) {
          rows.write(level);
          tell(level, parent.text, before + hit);
        }
      }
    }
  }

  private void trace(RecordReader record) {
    if (framer.walk.tracer != null) {
      framer.walk.tracer.read(record);
    }
  }

  private void write(RecordReader record) throws Fault, IOException {
    rows.write(record.level);
    if (text != null) {
      tell(record.level, record.text, record.level.isHeader() ? 0 : framer.index());
    }
  }

  private void tell(Level level, RecordText record, long index) throws Fault, IOException {
    AnswerListener.Queries queries = listener.queries();
    if (text != null && queries != null && rows.isFirst(level)) {
      text.tell(queries, answerOffset -> placeOf(level, record, index, answerOffset));
    }
  }

  /** A bad field comes before a fault of structure on a later line, unless it is rejected. */
  private void reject(RecordReader record) throws Fault, IOException {
    Level level = record.level;
    Fault bad = record.flaws.bad();
    Fault structural = record.flaws.structural();
    boolean comesFirst =
        bad != null
            && (structural == null || bad.diagnostic().line() < structural.diagnostic().line());
    if (bad != null && comesFirst && !framer.isRejected(level.depth())) {
      boolean isQuery = (ofQueries >>> level.number & 1) != 0;
      QueryPlace place = placeOf(level, record.text, isQuery ? framer.index() : 0, 0);
      if (!listener.rejects().reject(place, bad.diagnostic(), record.text.text())) {
        throw bad;
      }
      checks.noteReject(level.depth());
      rejectedQueries += rows.writes(level) && !level.isHeader() ? 1 : 0;
    }
    if (structural != null) {
      throw structural;
    }
  }

  /** With the {@code index} 0, the record is no query. */
  private QueryPlace placeOf(Level level, RecordText record, long index, long answerOffset) {
    Framing.Open block = framer.block(Math.min(level.depth(), framer.depth()));
    long caseNumber = index == 0 ? 0 : Math.max(block.caseNumber, 1);
    return new QueryPlace(
        caseNumber,
        index,
        record.firstLine,
        record.offset,
        record.nextOffset,
        Math.max(block.start, 0),
        answerOffset);
  }

  @Override
  public void opened(Level level, int depth) {
    if (!framer.block(depth).implied) {
      checks.count(framer.readers.of(level).text);
    } else if (framer.walk.tracer != null) {
      framer.walk.tracer.imply(level);
    }
    checks.opened(level, depth);
    rows.noteNewParent();
  }

  /** The row of a header with a trailer is whole only now. */
  @Override
  public void closing(Level level, int depth, @Nullable RecordReader trailer) throws Fault {
    if (trailer != null && framer.walk.tracer != null) {
      framer.walk.tracer.readTrailer(trailer);
    }
    Fault bad = trailer == null ? null : trailer.flaws.bad();
    if (bad != null) {
      throw bad.structural();
    }
    checks.close(level, depth, trailer);
    if (trailer != null
        && rows.writes(level)
        && !framer.block(depth).implied
        && !framer.isRejected(depth)) {
      try {
        write(framer.readers.of(level));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void readEnd() throws Fault {
    String doubt = framer.walk.stop() == null ? source.doubt() : null;
    if (doubt != null) {
      warn(doubt, Strictness.LENIENT);
    }
    framer.takeEnd();
    String endless = framer.walk.in.doubt();
    if (endless != null || unended) {
      warn(endless != null ? endless : UNENDED, Strictness.NORMAL);
    }
  }

  /** Warns at the last line, or throws if the reading is stricter than {@code strictest}. */
  private void warn(String message, Strictness strictest) throws Fault {
    if (rules.strictness().compareTo(strictest) < 0) {
      boolean helps = rules.strictness() == Strictness.NORMAL;
      throw framer.walk.fault(1, helps ? message + " (--lenient makes this a warning)" : message);
    }
    warnings.add(framer.walk.fault(1, message).diagnostic());
  }

  @Override
  public @Nullable SplitOutcome confirm(SplitOutcome guessed, Checkpoint guess, Checkpoint truth) {
    return guesses.confirm(guessed, guess, truth);
  }
}
