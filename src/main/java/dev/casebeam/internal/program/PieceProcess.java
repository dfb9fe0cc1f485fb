package dev.casebeam.internal.program;

import dev.casebeam.internal.parse.ProblemException;
import dev.casebeam.internal.process.ProcessFamily;
import dev.casebeam.internal.process.ShellExit;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a program on one piece. Its input and its output stream, each on a thread of its own. */
final class PieceProcess {
  private static final long LOOK_EVERY_MILLIS = 50;
  private static final int PIPE_BYTES = 1 << 16;

  private static final long PAUSE_STEP_NANOS = 20_000;
  private static final long MAX_PAUSE_NANOS = 4_000_000;

  private PieceProcess() {}

  /**
   * Copies the program's output to {@code out}. The program is killed once an earlier split has
   * failed.
   *
   * @param line where the piece starts in the split's input
   * @throws ProblemException if the program fails
   */
  static void run(Split split, long line, Store.Content piece, RunScope run, OutputStream out)
      throws IOException {
    Input input = split.input();
    ProgramHost host = ProgramHost.of(run);
    ProcessBuilder setup = new ProcessBuilder().directory(host.workingFolder(input));
    ShellExit exit =
        host.shell()
            .run(
                input.program().command(),
                setup,
                host.newFile(),
                family -> exchange(family, piece, out, () -> host.isInVain(split)));
    if (exit.status() != 0) {
      String errors = String.join(" ", exit.errorLines());
      throw ProblemException.at(
          line,
          "the command ended with "
              + exit.description()
              + " on the piece that starts here"
              + (errors.isEmpty() ? "" : " " + errors));
    }
  }

  private static void exchange(
      ProcessFamily family, Store.Content piece, OutputStream out, BooleanSupplier inVain)
      throws IOException, InterruptedException {
    Process process = family.first();
    CompletableFuture<Void> feeding = inBackground(() -> feed(process, piece));
    CompletableFuture<Void> draining = inBackground(() -> drain(process.getInputStream(), out));
    try {
      boolean ended = false;
      while (!ended
          && !feeding.isCompletedExceptionally()
          && !draining.isCompletedExceptionally()) {
        ended = family.waitFor(LOOK_EVERY_MILLIS) || inVain.getAsBoolean();
      }
    } finally {
      // Whatever the program has left running may hold the pipes open.
      family.kill();
      CompletableFuture.allOf(feeding, draining).exceptionally(reportedBelow -> null).join();
    }
    try {
      feeding.join();
      draining.join();
    } catch (CompletionException e) {
      ExceptionUtils.<RuntimeException>rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static void feed(Process process, Store.Content piece) throws IOException {
    try (OutputStream in =
        new ProxyOutputStream(process.getOutputStream()) {
          @Override
          protected void handleIOException(IOException closed) throws StoppedReading {
            throw new StoppedReading();
          }
        }) {
      piece.writeTo(in);
    } catch (StoppedReading allowed) {
      // A program need not read all of its input. Its exit status decides.
    }
  }

  /**
   * Many programs flush each line, and to wake a reader for each costs more than the line did. So
   * this pauses between reads, for about as long as the program takes to fill a quarter of the
   * pipe.
   */
  private static void drain(InputStream output, OutputStream out) throws IOException {
    byte[] buffer = new byte[PIPE_BYTES];
    long pause = 0;
    for (int count; (count = output.read(buffer)) >= 0; ) {
      out.write(buffer, 0, count);
      pause =
          count < PIPE_BYTES / 4
              ? Math.min(2 * pause + PAUSE_STEP_NANOS, MAX_PAUSE_NANOS)
              : pause / 2;
      if (pause >= PAUSE_STEP_NANOS) {
        LockSupport.parkNanos(pause);
      }
    }
  }

  private static CompletableFuture<Void> inBackground(IORunnable work) {
    return CompletableFuture.runAsync(
        work.asRunnable(), task -> new Thread(task, "casebeam-program").start());
  }

  private static final class StoppedReading extends IOException {}
}
