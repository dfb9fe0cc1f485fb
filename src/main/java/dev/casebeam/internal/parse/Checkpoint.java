package dev.casebeam.internal.parse;

import dev.casebeam.internal.text.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to resume reading a file at an item: a query, or whatever follows a case's
 * last query.
 *
 * @param position where the item starts; where its whole line matters, the start of that line
 * @param firstOnLine whether the item is the first on its line
 * @param markedHeaders whether the file's first header was a line that its layout calls a header
 * @param caseNumber how many cases have been opened
 * @param blocks the file, and then each open block from the outermost on. One that the item will
 *     close is still among them
 */
public record Checkpoint(
    Position position,
    boolean firstOnLine,
    boolean markedHeaders,
    long caseNumber,
    List<Block> blocks) {
  public static final long UNCOUNTED = Long.MAX_VALUE;

  /** The start of the file's own block, and of a header that a guess has not seen. */
  public static final long NO_HEADER = -1;

  /** The level of the file's own block. */
  public static final int FILE = -1;

  /**
   * The file, or an open block.
   *
   * @param level the number of its header's level
   * @param start where the header starts; if it is implied, where the first record does
   * @param end the last offset that must be read to read the header again
   * @param line the header's first line
   * @param caseNumber in a declared format, its number among the cases, or 0 if it is none
   * @param records how many headers or queries lie directly in it, before the position
   * @param byName where those have several names, how many have each; otherwise empty
   * @param count how many it closes after, or {@link #UNCOUNTED}
   */
  public record Block(
      int level,
      boolean implied,
      long start,
      long end,
      long line,
      long caseNumber,
      long records,
      List<Long> byName,
      long count) {

    /** A block of which a guess knows only the level. */
    public static Block unseen(int level, long records, List<Long> byName, long count) {
      return new Block(level, false, NO_HEADER, NO_HEADER, 0, 0, records, byName, count);
    }

    Block holding(long newRecords, List<Long> newByName, long newCount) {
      return new Block(
          level, implied, start, end, line, caseNumber, newRecords, newByName, newCount);
    }

    /** This block, once it has the records that a walk has added between two views of it. */
    private Block grown(Block from, Block to) {
      List<Long> names =
          IntStream.range(0, to.byName.size())
              .mapToObj(i -> withName(i) + to.withName(i) - from.withName(i))
              .toList();
      return holding(records + to.records - from.records, names, count);
    }

    /** How many of its records have the name with this index. */
    public long withName(int index) {
      return index < byName.size() ? byName.get(index) : 0;
    }

    private Block shifted(long lines, long cases) {
      long number = caseNumber == 0 ? 0 : caseNumber + cases;
      return new Block(level, implied, start, end, line + lines, number, records, byName, count);
    }

    private List<Object> components() {
      return List.of(level, implied, start, end, line, caseNumber, records, byName, count);
    }

    long left() {
      return count == UNCOUNTED ? UNCOUNTED : count - records;
    }
  }

  /** The bytes of a text from offset {@code start} up to {@code end}. */
  public record Span(long start, long end) {}

  /** The start of a text whose first byte is at {@code offset}. */
  public static Checkpoint start(long offset) {
    Block file = Block.unseen(FILE, 0, List.of(), UNCOUNTED);
    return new Checkpoint(new Position(offset, 1, 1), true, false, 0, List.of(file));
  }

  public long offset() {
    return position.offset();
  }

  /** Where the innermost open header starts; 0 if there is none. */
  public long headerOffset() {
    return Math.max(innermost().start, 0);
  }

  /** How many of the open case's queries lie before the position. */
  public long queriesRead() {
    return innermost().records;
  }

  /** The headers that a reader which resumes here may read again, in order. */
  public List<Span> openHeaders() {
    return blocks.stream()
        .filter(block -> block.start != NO_HEADER && !block.implied)
        .map(block -> new Span(block.start, block.end + 1))
        .toList();
  }

  Block innermost() {
    return blocks.get(blocks.size() - 1);
  }

  /** How many blocks of an {@code earlier} checkpoint are still open here. At least the file is. */
  public int blocksKeptFrom(Checkpoint earlier) {
    int most = Math.min(blocks.size(), earlier.blocks.size());
    int kept = 1;
    while (kept < most && blocks.get(kept).start == earlier.blocks.get(kept).start) {
      kept++;
    }
    return kept;
  }

  /** Whether the same levels are open at another checkpoint. */
  boolean hasLevelsOf(Checkpoint other) {
    return blocks.size() == other.blocks.size()
        && IntStream.range(0, blocks.size())
            .allMatch(i -> blocks.get(i).level == other.blocks.get(i).level);
  }

  /**
   * This checkpoint, which was reached from a {@code guess}, as counted from the {@code truth}
   * about the same item.
   */
  Checkpoint corrected(Checkpoint guess, Checkpoint truth) {
    int kept = blocksKeptFrom(guess);
    long lines = truth.position.line() - guess.position.line();
    long cases = truth.caseNumber - guess.caseNumber;
    List<Block> corrected = new ArrayList<>();
    for (int depth = 0; depth < blocks.size(); depth++) {
      Block own = blocks.get(depth);
      corrected.add(
          depth < kept
              ? truth.blocks.get(depth).grown(guess.blocks.get(depth), own)
              : own.shifted(lines, cases));
    }
    Position place = position.corrected(guess.position, truth.position);
    return new Checkpoint(place, firstOnLine, truth.markedHeaders, caseNumber + cases, corrected);
  }

  /** This guess, once its line is known, with the lines of the headers that it has seen. */
  public Checkpoint onLine(long line) {
    long lines = line - position.line();
    List<Block> moved =
        blocks.stream()
            .map(block -> block.start == NO_HEADER ? block : block.shifted(lines, 0))
            .toList();
    return new Checkpoint(
        new Position(offset(), line, position.column()),
        firstOnLine,
        markedHeaders,
        caseNumber,
        moved);
  }

  /** This guess, with the headers that it has not seen taken from an {@code earlier} checkpoint. */
  public Checkpoint under(Checkpoint earlier) {
    List<Block> filled = new ArrayList<>(blocks);
    for (int depth = 0; depth < Math.min(blocks.size(), earlier.blocks.size()); depth++) {
      Block guessed = blocks.get(depth);
      Block known = earlier.blocks.get(depth);
      if (guessed.start != NO_HEADER || guessed.level != known.level) {
        break;
      }
      boolean grown = depth + 1 == blocks.size() || blocks.get(depth + 1).start != NO_HEADER;
      filled.set(depth, grown ? known.holding(guessed.records, guessed.byName, UNCOUNTED) : known);
    }
    long cases = innermost().start == NO_HEADER ? Math.max(earlier.caseNumber, 1) : caseNumber;
    return new Checkpoint(position, firstOnLine, earlier.markedHeaders, cases, filled);
  }

  /** The same as a record's own, which Java would generate in every run while the threads wait. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Checkpoint checkpoint && components().equals(checkpoint.components());
  }

  @Override
  public int hashCode() {
    return components().hashCode();
  }

  private List<Object> components() {
    List<Object> all =
        new ArrayList<>(
            List.of(
                position.offset(),
                position.line(),
                position.column(),
                firstOnLine,
                markedHeaders,
                caseNumber));
    for (Block block : blocks) {
      all.add(block.components());
    }
    return all;
  }
}
