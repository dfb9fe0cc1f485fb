package dev.casebeam.internal.read;

import dev.casebeam.internal.parse.AnswerListener;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.TextSource.Packing;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.BooleanSupplier;

/**
 * Solves a text from its start and drops the answers, to learn how much of it counts. So nothing
 * after a fault is copied or surveyed, even if the text has no end.
 */
public final class DryRun implements TextSource {
  /** Of text, or of answers. */
  static final int START_BYTES = 1 << 18;

  private final InputText text;
  private final TextSource source;
  private final OutputStream copy;
  private BooleanSupplier enough = () -> false;
  private long end;
  private long answerBytes;
  private long readingNanos;
  private long rejectsLeft;

  /** Writes what it reads of {@code source} to {@code copy}. */
  public DryRun(InputText text, TextSource source, OutputStream copy) {
    this.text = text;
    this.source = source;
    this.copy = copy;
    end = text.ranges().textStart();
    rejectsLeft = text.input().settings().maxRejects();
  }

  /**
   * Reads until it has had {@code enough}. True if it ended before, so that what it has read
   * decides the file's result.
   */
  public boolean decides(BooleanSupplier enough) throws IOException {
    this.enough = enough;
    try {
      AnswerListener listener =
          text.input()
              .listener()
              .withAnswers(this::count)
              .withRejects((query, reason, bad) -> rejectsLeft-- > 0);
      text.driver(this).run(Checkpoint.start(end), Long.MAX_VALUE, listener);
      return true;
    } catch (Enough undecided) {
      return false;
    }
  }

  /** The same for a text's start alone, which costs next to nothing. */
  public boolean decidesAtOnce() throws IOException {
    return decides(() -> Math.max(end, answerBytes) >= START_BYTES);
  }

  /** The offset after what has been read. */
  long end() {
    return end;
  }

  /** The time that reading and copying have taken, without the solving. */
  long readingNanos() {
    return readingNanos;
  }

  @Override
  public int read(long offset, byte[] into, int start, int count) throws IOException {
    stopIfEnough();
    long began = System.nanoTime();
    int read = source.read(offset, into, start, count);
    copy.write(into, start, Math.max(read, 0));
    end = Math.max(end, offset + read);
    readingNanos += System.nanoTime() - began;
    return read;
  }

  private void count(byte[] answers, int length) throws IOException {
    answerBytes += length;
    stopIfEnough();
  }

  private void stopIfEnough() throws Enough {
    if (enough.getAsBoolean()) {
      throw new Enough();
    }
  }

  @Override
  public Packing packing() {
    return source.packing();
  }

  /** The source is its caller's to close. */
  @Override
  public void close() {}

  private static final class Enough extends IOException {}
}
