package dev.casebeam.internal.pattern;

import dev.casebeam.internal.pattern.PatternState.Operation;
import java.util.BitSet;

/**
 * Several states in a row, which the {@link Backtracker} takes in one step. It notes the place,
 * tests a {@link BytePrefix}, notes the place again, and then does one operation. So {@code (?P<a>}
 * or {@code ) \[(?P<b>} costs no step of its own.
 */
final class Instruction {
  // Numbers, since a switch on an enum costs two more loads for every step.
  static final int NOTHING = 0;
  static final int CHARACTER = 1;
  static final int COUNT = 2;
  static final int GREEDY = 3;
  static final int GREEDY_UP_TO = 4;
  static final int LAZY = 5;
  static final int FORK = 6;
  static final int ANCHOR = 7;
  static final int ONCE = 8;
  static final int MATCH = 9;

  /** That of its first state. */
  final int id;

  final int slotBefore;
  final int prefixLength;
  final int slotAfter;
  final int operation;

  /** The state that the operation stands for. With {@link #NOTHING}, it is the next one. */
  final PatternState state;

  final int min;

  /** Whether a run that stopped somewhere else could also lead to a match. */
  final boolean leavesChoice;

  /** {@link PatternState#firstBytes} as a table. */
  final boolean[] startsWith;

  Instruction next = this;
  Instruction other = this;

  private final long prefixMask;
  private final long prefixCaseBits;
  private final long prefixHighBits;
  private final long toReachFirst;
  private final long toPassLast;

  /** The bytes that the operation can pass without decoding them. */
  private final ByteRun run;

  /** Whether a member can start with a byte that {@link #run} stops at. */
  private final boolean decodes;

  Instruction(PatternState first, ByteTables tables) {
    id = first.id;
    startsWith = tables.table(first.firstBytes);
    PatternState at = first;
    slotBefore = at.operation == Operation.SAVE ? at.slot : GroupSlots.UNUSED;
    at = at.operation == Operation.SAVE ? at.next : at;
    BytePrefix prefix = new BytePrefix();
    while (at.operation == Operation.CHARACTER && prefix.add(at.members)) {
      at = at.next;
    }
    prefixLength = prefix.length;
    prefixMask = prefix.mask;
    prefixCaseBits = prefix.caseBits;
    prefixHighBits = prefix.highBits;
    toReachFirst = prefix.toReachFirst;
    toPassLast = prefix.toPassLast;
    slotAfter = at.operation == Operation.SAVE ? at.slot : GroupSlots.UNUSED;
    state = at.operation == Operation.SAVE ? at.next : at;

    operation = operationOf(state);
    min = state.min;
    BitSet members = state.members.firstBytes();
    leavesChoice =
        members.intersects(state.next.firstBytes) && (operation == LAZY || !state.next.cannotFail);
    boolean countsCharacters = operation != GREEDY && operation != LAZY;
    boolean passesHighBytes = !countsCharacters && state.members.hasAllBeyondAscii();
    decodes = !passesHighBytes && !state.members.isAscii();
    members.set(0x80, 0x100, passesHighBytes);
    if (operation == LAZY) {
      members.andNot(state.next.firstBytes);
    }
    run = tables.run(members);
  }

  private static int operationOf(PatternState state) {
    return switch (state.operation) {
      case SAVE -> NOTHING;
      case CHARACTER -> new BytePrefix().add(state.members) ? NOTHING : CHARACTER;
      case COUNT -> COUNT;
      case GREEDY -> state.max == Expression.UNBOUNDED ? GREEDY : GREEDY_UP_TO;
      case LAZY -> LAZY;
      case FORK -> FORK;
      case ANCHOR -> ANCHOR;
      case ONCE -> ONCE;
      case MATCH -> MATCH;
    };
  }

  /** A sum carries into the next byte only from a byte that is wrong anyway. */
  boolean fitsPrefix(long nextBytes) {
    long low = (nextBytes | prefixCaseBits) ^ prefixHighBits;
    return ((low | (low + toPassLast) | ~(low + toReachFirst)) & prefixMask) == 0;
  }

  /** The width of the character at an index if it is a member, and otherwise 0. */
  int memberWidth(byte[] bytes, int at, int end) {
    return at < end && run.passes(bytes[at]) ? 1 : decodedWidth(bytes, at, end);
  }

  /** The index after all the members that come next. */
  int afterAll(byte[] bytes, int at, int end) {
    at = run.end(bytes, at, end);
    for (int width; (width = decodedWidth(bytes, at, end)) > 0; ) {
      at = run.end(bytes, at + width, end);
    }
    return at;
  }

  /** The index after {@code max} members. If there are fewer, the complement of that after them. */
  int afterMax(byte[] bytes, int at, int end) {
    for (int left = state.max; ; left--) {
      int stop = run.end(bytes, at, at + Math.min(left, end - at));
      left -= stop - at;
      if (left == 0) {
        return stop;
      }
      at = stop + decodedWidth(bytes, stop, end);
      if (at == stop) {
        return ~stop;
      }
    }
  }

  /** Passes members until the next instruction could start. */
  int afterFewest(byte[] bytes, int at, int end) {
    for (int width = 1; width > 0; at += width) {
      at = run.end(bytes, at, end);
      width = next.startsWith[Utf8.byteAt(bytes, at, end)] ? 0 : decodedWidth(bytes, at, end);
    }
    return at;
  }

  private int decodedWidth(byte[] bytes, int at, int end) {
    return decodes && bytes[at] < 0 ? state.members.widthAt(bytes, at, end) : 0;
  }
}
