package dev.casebeam.internal.records;

import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.declared.Field;
import dev.casebeam.internal.declared.FieldType;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.fields.RecordReader;
import dev.casebeam.internal.lines.LineReader;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Framing;
import dev.casebeam.internal.text.Position;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.problem.Fault;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.checkerframework.checker.nullness.qual.Nullable;

/**
 * Gives each line of a declared format to a record, and keeps the stack of open blocks. An item is
 * the first line of a record or a trailer. It is a query if its record opens and closes no block.
 */
final class RecordFramer extends Framing {
  /** The file, and the headers of a level that is eight deep. */
  private static final int DEPTHS = 8;

  final Tree tree;
  final LevelReaders readers;
  final LineWalk walk;

  private final OpenHeaders headers;
  private final Entering entering;
  private final boolean skimming;
  private final long levelsRead;
  private final boolean readsHeaders;
  private final boolean numbersLines;
  private final boolean needsRecord;
  private BlockEvents events = BlockEvents.NONE;

  /** The level of the next item; null if nothing takes its line. */
  private @Nullable Level level;

  private int claim;
  private boolean atQuery;

  /** How many blocks are open, but for those whose counts have been reached. */
  private int unfilled;

  /** Whether the walk has moved on from the record that was taken last. */
  private boolean pastRecord;

  /**
   * Whether the lines from where the reading resumed to the text's end are ignored or blank, and
   * not all blank.
   */
  private boolean onlyIgnored;

  /** The {@code index} of the record that was taken last. */
  private long index;

  RecordFramer(Reading reading, Tree tree, LineReader in, Rules rules, Scrutiny scrutiny) {
    super(DEPTHS);
    this.tree = tree;
    skimming = scrutiny == Scrutiny.SKIM;
    levelsRead = scrutiny.levelsRead(reading.declaration().levels);
    readers = new LevelReaders(reading);
    walk = new LineWalk(in, tree, new Claims(reading.declaration(), tree, readers), readers, rules);
    headers = new OpenHeaders(tree, readers, walk, open);
    entering = new Entering(this, reading.declaration());
    readsHeaders = !skimming || Stream.of(tree.levels).anyMatch(Level::closesByCount);
    needsRecord = reading.declaration().needsRecord;
    numbersLines = !writtenFields(reading, FieldType.LINE).isEmpty();
  }

  /** The fields of a type that are columns of the tables which are written. */
  static Set<Field> writtenFields(Reading reading, FieldType type) {
    return reading.tables().stream()
        .flatMap(table -> table.fields.stream())
        .filter(field -> field.type == type)
        .collect(Collectors.toSet());
  }

  void tell(BlockEvents listener) {
    events = listener;
  }

  @Override
  protected Position position() {
    return new Position(walk.line.offset, walk.line.number, 1);
  }

  @Override
  protected boolean firstOnLine() {
    return true;
  }

  @Override
  protected boolean endsByCount(int number) {
    return tree.closesByCount(number);
  }

  @Override
  protected boolean takesUncounted(int number) {
    return number != Checkpoint.FILE
        && tree.levels[number].children.stream().anyMatch(Level::isOptional);
  }

  @Override
  protected int namesIn(int number) {
    return tree.namesIn(number).size();
  }

  @Override
  public void resume(Checkpoint from) throws Fault {
    restore(from);
    caseNumber = tree.cases == 0 ? 1 : caseNumber;
    if (readsHeaders) {
      headers.readAgain(depth);
    }
    walk.seek(from.offset(), from.position().line(), Long.MAX_VALUE);
    onlyIgnored = arrive() && !atItem;
  }

  /** Resumes on a line as if it lay in blocks of these levels, whose headers have not been seen. */
  void resumeUnder(List<Level> levels, Position position) throws Fault {
    resume(inUnseenBlocks(levels.stream().mapToInt(each -> each.number), position, true));
  }

  @Override
  public boolean enter(long start, long end) throws Fault {
    return entering.enter(start, end);
  }

  @Override
  public Checkpoint numbered(Checkpoint guess, Position earlier) {
    return numbersLines
        ? guess.onLine(earlier.line() + walk.in.linesBetween(earlier.offset(), guess.offset()))
        : guess;
  }

  @Override
  public boolean atItemBefore(long end) {
    return atItem && walk.line.offset < end;
  }

  @Override
  public boolean atQuery() {
    return atQuery;
  }

  /** Whether a pattern has claimed the next item. */
  boolean isClaimed() {
    return claim != Claims.NONE;
  }

  boolean atTrailer() {
    return claim >= Claims.TRAILER;
  }

  boolean atTrailerOf(int number) {
    return claim == Claims.TRAILER + number;
  }

  /** The level of the next item, if that is a record whose block has had one of its name before. */
  @Nullable Level nextRepeatedLevel() {
    Level next = level;
    if (next == null
        || atTrailer()
        || next.depth() > unfilled
        || open[next.depth()].level != tree.parents[next.number]) {
      return null;
    }
    Open parent = open[next.depth()];
    long before =
        parent.byName.length == 0 ? parent.records : parent.byName[tree.nameIndexes[next.number]];
    return before > 0 ? next : null;
  }

  @Override
  public boolean seemsToEndCase() {
    return !atQuery
        || (caseEndsByCount() && !isClaimed() && headers.wouldRead(tree.levels[open[depth].level]));
  }

  @Override
  public void skipQueries(long max, long end) throws Fault {
    if (!atQuery) {
      throw walk.fault(1, "the guess that this is a query was wrong");
    }
    skipRecord();
  }

  @Override
  public boolean skipBoundary() throws Fault {
    if (atTrailer()) {
      takeTrailer();
      moveOn();
    } else {
      skipRecord();
    }
    return true;
  }

  private void skipRecord() throws Fault {
    Fault broken = takeRecord().flaws.structural();
    if (broken != null) {
      throw broken;
    }
    moveOn();
  }

  /**
   * Takes the record that comes next, and opens its block if it is a header. Its values last until
   * {@link #moveOn}, and a header's until its block closes. A skim reads only what it must.
   */
  RecordReader takeRecord() throws Fault {
    Level taken = atQuery ? requireNonNull(level) : makeRoom();
    Open parent = open[depth];
    parent.records++;
    if (parent.byName.length > 0) {
      parent.byName[tree.nameIndexes[taken.number]]++;
    }
    RecordReader reader = readers.of(taken);
    pastRecord = walk.gather(reader);
    if (taken.isHeader()) {
      openBlock(taken, reader);
    } else if ((levelsRead >>> taken.number & 1) != 0) {
      index = headers.indexOf(taken, depth);
      reader.read(index);
    }
    return reader;
  }

  /** Closes and implies blocks for the next record, and returns its level. */
  private Level makeRoom() throws Fault {
    Level next = level;
    int innermost = open[unfilled].level;
    if (next == null) {
      throw Unclaimed.fault(tree, walk, open, unfilled);
    }
    int kept = tree.keptFor(next.number, innermost);
    boolean canStand = (tree.standing(innermost) >>> next.number & 1) != 0;
    if (canStand) {
      closeDownTo(kept);
    }
    if (!canStand || isFull(kept)) {
      Level missing =
          next.above.stream()
              .skip(canStand ? kept - 1 : kept)
              .filter(outer -> !outer.isOptional())
              .reduce((outer, inner) -> inner)
              .orElseThrow();
      throw walk.fault(
          1,
          "expected '"
              + missing.name
              + "' above this '"
              + next.name
              + "', found none that is open");
    }
    while (depth < next.depth()) {
      Level implied = next.above.get(depth);
      push(implied, walk.line.offset, walk.line.number).implied = true;
      headers.imply(depth);
      events.opened(implied, depth);
    }
    return next;
  }

  private void openBlock(Level header, RecordReader reader) {
    Open block = push(header, reader.text.offset, reader.text.firstLine);
    block.end = reader.text.nextOffset - 1;
    if (readsHeaders) {
      headers.read(depth);
      Field count = header.count();
      if (count != null && header.closesByCount()) {
        // No file has so many records that a count which is cut down could become a right one.
        block.count = Math.min(readers.slots.valueOf(count).word, Checkpoint.UNCOUNTED - 1);
      }
    }
    events.opened(header, depth);
  }

  private Open push(Level header, long offset, long line) {
    Open block = open[++depth];
    block.begin(header.number, offset, line, namesIn(header.number));
    if ((tree.cases >>> header.number & 1) != 0) {
      block.caseNumber = ++caseNumber;
    }
    return block;
  }

  /**
   * Takes the trailer that comes next, and closes its block. Its values last until {@link #moveOn}.
   */
  void takeTrailer() throws Fault {
    Level closed = requireNonNull(level);
    closeDownTo(closed.depth() + 1);
    RecordReader trailer = readers.ofTrailer(closed);
    if (!skimming) {
      trailer.lend(walk.line);
      trailer.read(headers.indexOf(closed, depth - 1));
    }
    events.closing(closed, depth, trailer);
    depth--;
    pastRecord = false;
  }

  /** After the last item, closes all blocks. */
  void takeEnd() throws Fault {
    Fault stop = walk.stop();
    if (stop != null) {
      throw stop;
    } else if (needsRecord && onlyIgnored) {
      throw walk.fault(
          1,
          "expected at least one '"
              + tree.levels[0].name
              + "', found only lines that 'ignore' skips; is the file in this format?");
    }
    closeDownTo(0);
  }

  private void closeDownTo(int kept) throws Fault {
    for (; depth > kept; depth--) {
      events.closing(tree.levels[open[depth].level], depth, null);
    }
  }

  /** From a record or a trailer that has been taken, moves to the next item. */
  void moveOn() {
    if (!pastRecord) {
      walk.advance();
    }
    arrive();
  }

  /** Whether the next item is a query of this level, and the last was one too and had one line. */
  boolean atAnother(Level wanted) {
    return atQuery && wanted.equals(level) && !pastRecord;
  }

  /** The claim on the next item. */
  int claim() {
    return claim;
  }

  /** Passes so many such queries, which the caller has read, up to an index of the line's array. */
  void passRun(Level passed, int records, int next) {
    Open parent = open[depth];
    parent.records += records;
    if (parent.byName.length > 0) {
      parent.byName[tree.nameIndexes[passed.number]] += records;
    }
    if (records > 0) {
      walk.in.passRun(records, next);
      walk.lastNumber += records - 1;
      walk.advance();
    }
    // The patterns have been tried on other lines since they claimed this one.
    walk.forgetClaim();
    arrive();
  }

  /**
   * From the line that the walk is on, moves to the first that is an item. Says whether it has
   * passed any but blank ones.
   */
  private boolean arrive() {
    boolean hasIgnored = false;
    unfilled = depth;
    while (isFull(unfilled)) {
      unfilled--;
    }
    int innermost = open[unfilled].level;
    while (walk.onLine && isPassedOver(innermost)) {
      if (walk.onLine) {
        hasIgnored = hasIgnored || !walk.line.isBlank();
        walk.advance();
      }
    }
    atItem = walk.onLine;
    Level next =
        claim == Claims.NONE ? tree.withoutMatch(innermost) : tree.levels[claim % Claims.TRAILER];
    if (level != next) {
      level = next;
    }
    atQuery =
        atItem
            && next != null
            && unfilled == depth
            && (tree.leaves >>> next.number & 1) != 0
            && tree.parents[next.number] == innermost;
    return hasIgnored;
  }

  private boolean isPassedOver(int innermost) {
    claim = walk.claim(innermost);
    if (claim == Claims.NONE) {
      return walk.claims.isNobodys(walk.line);
    }
    return walk.line.firstByte() % 256 <= ' ' && isBlankTail(innermost);
  }

  private boolean isBlankTail(int innermost) {
    if (atTrailer() || (tree.standing(innermost) >>> claim & 1) == 0 || !walk.line.isBlank()) {
      return false;
    }
    boolean isTail = walk.skipBlankTail(tree.levels[claim]);
    // The line may have been read again, into another place.
    claim = isTail ? Claims.NONE : walk.claim(innermost);
    return isTail;
  }

  private boolean isFull(int at) {
    return at > 0 && open[at].records == open[at].count;
  }

  int depth() {
    return depth;
  }

  /** The file, or an open block. */
  Open block(int at) {
    return open[at];
  }

  /** Whether the block at this depth, or one around it, has a bad header. */
  boolean isRejected(int at) {
    return headers.isRejected(at);
  }

  /** The {@code index} of the record that was taken last, if it is no header. */
  long index() {
    return index;
  }
}
