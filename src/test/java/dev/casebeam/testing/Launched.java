package dev.casebeam.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A command in a process of its own, for integration tests. Closing it ends the process. */
public final class Launched implements AutoCloseable {
  /** The launcher of the unpacked package that Maven has built. */
  public static final Path CASEBEAM =
      Path.of(System.getProperty("casebeam.home", "target/app"), "bin", "casebeam")
          .toAbsolutePath();

  private static final int PATIENCE_SECONDS = 300;

  private final Process process;
  private final Path out = Files.createTempFile("casebeam-test", ".out");
  private final Path err = Files.createTempFile("casebeam-test", ".err");

  /** How a process ended. */
  public record Result(int status, String out, String err) {}

  public Launched(ProcessBuilder command) throws IOException {
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
  }

  /** The packaged launcher, with each argument as its {@code toString}. */
  public static ProcessBuilder casebeam(Object... args) {
    return new ProcessBuilder(
        Stream.concat(Stream.of(CASEBEAM), Stream.of(args)).map(Object::toString).toList());
  }

  /** A bash script, in which {@code $CASEBEAM} is the packaged launcher. */
  public static ProcessBuilder shell(Path folder, String script) {
    ProcessBuilder command = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
    command.environment().put("CASEBEAM", CASEBEAM.toString());
    return command;
  }

  /**
   * Lets Ctrl-C reach a command even if the tests run in the background. A shell starts such a job
   * with SIGINT ignored, all its children inherit that, and neither bash nor Java can undo it.
   */
  public static ProcessBuilder interruptible(ProcessBuilder command) {
    Stream<String> reset = Stream.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV");
    return command.command(Stream.concat(reset, command.command().stream()).toList());
  }

  public static Result run(ProcessBuilder command) throws IOException, InterruptedException {
    try (Launched launched = new Launched(command)) {
      return launched.await();
    }
  }

  public Process process() {
    return process;
  }

  public String outSoFar() throws IOException {
    return new String(Files.readAllBytes(out), UTF_8);
  }

  public String errSoFar() throws IOException {
    return new String(Files.readAllBytes(err), UTF_8);
  }

  /** Waits until a condition holds, and fails if the process ends first. */
  public void awaitCondition(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.call()) {
      if (!process.isAlive() || System.nanoTime() > deadline) {
        throw new AssertionError("the condition never held: " + errSoFar());
      }
      Thread.sleep(5);
    }
  }

  public Result await() throws IOException, InterruptedException {
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      throw new AssertionError("the process hangs: " + errSoFar());
    }
    return new Result(process.exitValue(), outSoFar(), errSoFar());
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    Files.delete(out);
    Files.delete(err);
  }
}
