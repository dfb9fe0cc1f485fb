package dev.casebeam.internal.program;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.read.InputText;
import dev.casebeam.internal.read.Origin;
import dev.casebeam.internal.read.Ranges;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.TextSource.Packing;
import dev.casebeam.testing.Reading;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PieceScheduleTest {
  private static final long MEBIBYTE = 1 << 20;

  @Test
  void piecesShrinkTowardsTheEndOfTheRun() {
    List<Split> pieces = PieceSchedule.joined(file(32, 1), 2);

    assertThat(
        mebibytes(pieces),
        contains(4L, 4L, 3L, 3L, 3L, 2L, 2L, 2L, 2L, 1L, 1L, 1L, 1L, 1L, 1L, 1L));
  }

  @Test
  void anEarlyFileAmongManyIsOnePieceAndEachFileIsCoveredOnce() {
    List<Split> splits = Stream.generate(() -> file(4, 1)).limit(9).flatMap(List::stream).toList();

    List<Split> pieces = PieceSchedule.joined(splits, 2);

    assertThat(mebibytes(pieces).subList(0, 4), contains(4L, 4L, 4L, 3L));
    assertThat(pieces.stream().filter(piece -> piece.end() == null).count(), is(9L));
    for (int i = 1; i < pieces.size(); i++) {
      Split before = pieces.get(i - 1);
      boolean startsFile = before.end() == null;
      assertThat(pieces.get(i).index(), is(startsFile ? 0 : before.index() + 1));
      assertThat(pieces.get(i).start().offset(), is(startsFile ? 0 : before.endOffset()));
    }
  }

  @Test
  void aPieceStaysSmallEnoughForAProgramThatHoldsItsInput() {
    assertThat(
        mebibytes(PieceSchedule.joined(file(64, 30), 1)).subList(0, 20),
        is(Collections.nCopies(20, 60L)));
  }

  private static List<Split> file(int splits, long mebibytesEach) {
    long size = mebibytesEach * MEBIBYTE;
    InputText text =
        new InputText(
            Reading.input("dj", false),
            "",
            Ranges.of(0, splits * size, size),
            Mark.NONE,
            new Origin.Stored(Reading.INPUT, Packing.NONE));
    return IntStream.range(0, splits)
        .mapToObj(
            index ->
                new Split(
                    text,
                    index,
                    Checkpoint.start(index * size),
                    index + 1 < splits ? Checkpoint.start((index + 1) * size) : null))
        .toList();
  }

  private static List<Long> mebibytes(List<Split> pieces) {
    return pieces.stream().map(piece -> piece.size() / MEBIBYTE).toList();
  }
}
