package dev.casebeam.internal.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.declared.Field;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.RecordReader;
import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Checkpoint.Block;
import dev.casebeam.internal.parse.Checkpoint.Span;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Piece;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.parse.ProblemException;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.problem.Fault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.checkerframework.checker.nullness.qual.Nullable;

/**
 * Cuts the text of a declared format between the records of a level.
 *
 * <p>A piece starts at the top of the text, or at a <i>cut</i>: a record of that level or of one
 * above it, which is not the first with its name in its block. So a header stays with its first
 * record, and an empty block lies in one piece only.
 */
final class RecordCutter implements PieceCutter, BlockEvents {
  /** A bad field is the program's to judge. */
  private static final AnswerListener STRUCTURE_ONLY =
      AnswerListener.NONE.withRejects((query, reason, text) -> true);

  /** Stand for the trailer of a block that needs none, and of one in a text with a fault. */
  private static final Span NO_TRAILER = new Span(0, 0);

  private static final Span MISSING_TRAILER = new Span(-1, -1);

  private final TextSource text;
  private final long textStart;
  private final long cutLevels;
  private final Driver driver;
  private final RecordFramer skimmer;
  private final CountRewriter counts;

  // Of the last walk.
  private Checkpoint start;
  private long end;
  private SplitOutcome walked = new SplitOutcome(0, 0, List.of(), null, null);

  /** The blocks that are open where the piece starts. */
  private List<Block> entered = List.of();

  /** By depth, how many records each of those has when it closes or the piece ends. */
  private long[] recordsAtEnd = {};

  RecordCutter(
      TextSource text,
      long textStart,
      long cutLevels,
      Driver driver,
      RecordFramer skimmer,
      CountRewriter counts) {
    this.text = text;
    this.textStart = textStart;
    this.cutLevels = cutLevels;
    this.driver = driver;
    this.skimmer = skimmer;
    this.counts = counts;
    start = Checkpoint.start(textStart);
    skimmer.tell(this);
  }

  @Override
  public SplitOutcome walk(Checkpoint from, long to, long maxCases) throws IOException {
    start = from;
    end = maxCases == Long.MAX_VALUE ? to : endOfCases(to, maxCases);
    walked = driver.run(start, end, STRUCTURE_ONLY);
    return walked;
  }

  private long endOfCases(long limit, long cases) throws IOException {
    try {
      skimmer.resume(start);
      for (long left = isAtTop() ? cases - 1 : cases; skimToCut(limit); left--) {
        if (left == 0) {
          return offset();
        }
        skimmer.skipBoundary();
      }
    } catch (Fault forTheDriverToReport) {
      // It reads as far.
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return limit;
  }

  @Override
  public @Nullable Piece piece(Map<Long, Span> trailers) throws IOException {
    try {
      return findPiece(trailers);
    } catch (Fault ofALaterSplit) {
      confirmLaterFault();
      return null;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private @Nullable Piece findPiece(Map<Long, Span> trailers) throws Fault, IOException {
    skimmer.resume(Checkpoint.start(textStart));
    long firstItem = offset();
    skimmer.resume(start);
    if (!isAtTop() && !skimToCut(end)) {
      return null;
    }
    Piece piece =
        new Piece(isAtTop() ? 1 : skimmer.walk.line.number, isAtTop(), hasUsualLineEnds());
    long from = isAtTop() ? firstItem : offset();
    entered = isAtTop() ? List.of() : blocksAroundCut();
    recordsAtEnd = new long[entered.size()];

    boolean more = passWalk() && skimToCut(Long.MAX_VALUE);
    long to = more ? offset() : Long.MAX_VALUE;
    List<Block> left = more ? blocksAroundCut() : List.of();
    for (int depth = 1; depth <= skimmer.depth(); depth++) {
      noteRecords(depth);
    }
    if (hasFaultBefore(more ? to + 1 : to)) {
      return null;
    }

    piece.copy(textStart, firstItem);
    for (int i = 0; i < entered.size(); i++) {
      // The header below was counted before the cut, and the piece has it too.
      int repeated = i + 1 < entered.size() && !entered.get(i + 1).implied() ? 1 : 0;
      addHeader(
          piece, entered.subList(0, i + 1), recordsAtEnd[i] - entered.get(i).records() + repeated);
    }
    for (int i = 0; i < left.size(); i++) {
      Block block = left.get(i);
      if (!block.implied() && block.start() >= from) {
        piece.copy(from, block.start());
        addHeader(piece, left.subList(0, i + 1), block.records());
        from = block.end() + 1;
      }
    }
    piece.copy(from, to);
    return addTrailers(piece, left, trailers) ? piece : null;
  }

  /** Moves the skimmer to the walk's end, and says whether an item is there. */
  private boolean passWalk() throws Fault {
    Checkpoint reached = walked.end();
    int stillOpen = reached == null ? 0 : reached.blocksKeptFrom(skimmer.checkpoint()) - 1;
    if (stillOpen < entered.size()) {
      // Only a skim tells how many records an entered block had when it closed.
      return skimmer.skimTo(end);
    } else if (reached != null) {
      skimmer.resume(reached);
    }
    return reached != null;
  }

  /**
   * Reads on from the walk's end. The item at a cut must be read too, since it closes the last
   * blocks of the piece before it. A program that got such a piece could fail first, and hide the
   * fault.
   */
  private boolean hasFaultBefore(long offset) throws IOException {
    Checkpoint reached = walked.end();
    return reached != null
        && walked.then(driver.run(reached, offset, STRUCTURE_ONLY)).fault() != null;
  }

  /** A piece may be left out only if a later split is sure to fail the file. */
  private void confirmLaterFault() throws IOException {
    if (!hasFaultBefore(Long.MAX_VALUE)) {
      throw new IllegalStateException("a piece is not whole, though its text has no fault");
    }
  }

  private boolean isAtTop() {
    return start.offset() == textStart;
  }

  /** Where the skimmer's next item starts, or else the text ends. */
  private long offset() {
    return skimmer.atItem() ? skimmer.walk.line.offset : Long.MAX_VALUE;
  }

  /** Skims to the next cut, and says whether one comes before offset {@code limit}. */
  private boolean skimToCut(long limit) throws Fault {
    while (skimmer.atItemBefore(limit)) {
      Level next = skimmer.nextRepeatedLevel();
      if (next != null && (cutLevels >>> next.number & 1) != 0) {
        return true;
      }
      skimmer.skipBoundary();
    }
    return false;
  }

  /** The blocks that stay open for the record at a cut, from the outermost on. */
  private List<Block> blocksAroundCut() {
    return skimmer
        .checkpoint()
        .blocks()
        .subList(1, requireNonNull(skimmer.nextRepeatedLevel()).depth() + 1);
  }

  @Override
  public void closing(Level level, int depth, @Nullable RecordReader trailer) {
    noteRecords(depth);
  }

  private void noteRecords(int depth) {
    if (depth <= entered.size() && skimmer.block(depth).start == entered.get(depth - 1).start()) {
      recordsAtEnd[depth - 1] = skimmer.block(depth).records;
    }
  }

  /** Adds the header of the last of these blocks, for so many records. */
  private void addHeader(Piece piece, List<Block> blocks, long records) throws IOException {
    Block block = blocks.get(blocks.size() - 1);
    Field count = skimmer.tree.levels[block.level()].count();
    if (block.implied()) {
      return;
    } else if (count == null) {
      piece.copy(block.start(), block.end() + 1);
      return;
    }
    StringBuilder above = new StringBuilder();
    for (Block outer : blocks.subList(0, blocks.size() - 1)) {
      above.append(outer.implied() ? "" : headerOf(outer));
    }
    String header = counts.withCount(above.toString(), headerOf(block), count, records);
    if (header == null) {
      throw ProblemException.at(
          block.line(),
          "cannot rewrite the count '"
              + count.name
              + "' for a piece; cut at a level further up, with --at");
    }
    piece.add(header.getBytes(ISO_8859_1));
  }

  /** Each character stands for one byte. */
  private String headerOf(Block block) throws IOException {
    Piece header = new Piece(block.line(), false, false);
    header.copy(block.start(), block.end() + 1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    header.writeTo(text, bytes);
    return bytes.toString(ISO_8859_1);
  }

  /** With the skimmer at the piece's end: closes its open blocks. False if the text does not. */
  private boolean addTrailers(Piece piece, List<Block> open, Map<Long, Span> known)
      throws IOException {
    for (int depth = open.size(); depth > 0; depth--) {
      Block block = open.get(depth - 1);
      if (skimmer.tree.levels[block.level()].trailer() != null) {
        // An implied block starts where its first record does.
        long key = block.start() * Long.SIZE + block.level();
        if (!known.containsKey(key)) {
          known.put(key, skimToTrailer(open.subList(0, depth)));
        }
        Span trailer = requireNonNull(known.get(key));
        if (trailer.equals(MISSING_TRAILER)) {
          return false;
        }
        piece.copy(trailer.start(), trailer.end());
      }
    }
    return true;
  }

  /** Finds the trailer of the last of these blocks, and passes none of the others'. */
  private Span skimToTrailer(List<Block> blocks) throws IOException {
    int depth = blocks.size();
    Block block = blocks.get(depth - 1);
    try {
      while (skimmer.atItem()
          && skimmer.depth() >= depth
          && skimmer.block(depth).start == block.start()) {
        if (skimmer.atTrailerOf(block.level())) {
          return new Span(skimmer.walk.line.offset, skimmer.walk.line.nextOffset);
        } else if (skimmer.atTrailer()
            && blocks.stream().anyMatch(outer -> skimmer.atTrailerOf(outer.level()))) {
          break;
        }
        skimmer.skipBoundary();
      }
      if (block.implied()) {
        return NO_TRAILER;
      }
    } catch (Fault ofALaterSplit) {
      // The block has no end.
    }
    confirmLaterFault();
    return MISSING_TRAILER;
  }

  /** Whether the bytes of CR and LF are line ends, and nothing else. */
  private boolean hasUsualLineEnds() {
    return counts.declared().lines.end().isEmpty()
        && Arrays.equals("\r\n".getBytes(counts.charset()), "\r\n".getBytes(UTF_8));
  }
}
