package dev.casebeam.internal.verify.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.storage.FileClaims;
import dev.casebeam.internal.text.UsageException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user's line of shell. Many threads may run it at once, and closing it kills all its runs. */
public final class Program implements Closeable {
  /** What shells and loaders exit with when they cannot execute a file, or find it. */
  private static final Set<Integer> CANNOT_START = Set.of(126, 127);

  /** What interpreters say of a script that is not there. Each has an exit status of its own. */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)no such file|no module named|(can't|cannot|could not|unable to) (open|find|access)");

  private static final Pattern ARGUMENT = Pattern.compile("'[^']*'|\"[^\"]*\"|[^\\s;|&<>()='\"]+");

  private static final long LEAST_STACK_BYTES = 8 << 20;

  /** Each thread reserves this much too, and Linux refuses to reserve more than it has. */
  private static final long MOST_STACK_BYTES = ProcessFamily.machineBytes() / 2;

  private final String option;
  private final String command;
  private final Set<ProcessFamily> running = ConcurrentHashMap.newKeySet();
  private boolean closed;

  /** From then on, no exit status means that it cannot. */
  private volatile boolean hasStarted;

  /**
   * Refuses a command that is not a line of shell.
   *
   * @param option what messages call it
   */
  public Program(String option, String command) throws IOException {
    this.option = option;
    this.command = command;
    if (command.isBlank()) {
      throw new UsageException(option + " must be a line of shell, but was empty");
    }
    if (!System.getProperty("os.name").equals("Linux")) {
      throw new UsageException(
          option + " needs Linux, to measure and end all that a program starts");
    }
    // Java's usual way runs a helper program first, which would cost each run one more start.
    System.getProperties().putIfAbsent("jdk.lang.Process.launchMechanism", "VFORK");
    Process check =
        new ProcessBuilder("setsid", "time", "-o", "/dev/null", "sh", "-n", "-c", "--", command)
            .start();
    String errors = new String(check.getErrorStream().readAllBytes(), UTF_8);
    int status = check.onExit().join().exitValue();
    if (CANNOT_START.contains(status)) {
      throw new UsageException(
          option + " needs GNU time to measure a program; install the package 'time'");
    }
    if (status != 0) {
      throw cannotStart(errors.lines().toList());
    }
  }

  public String command() {
    return command;
  }

  /** Notes the files that the command names as read, so that nothing is written over them. */
  public void claimFiles(FileClaims claims) {
    Stream.concat(arguments(), Stream.of(command.split("[\\s;|&<>()='\"]+", -1)))
        .filter(word -> new File(word).isFile())
        .forEach(
            file -> claims.read(new File(file).getAbsolutePath(), "the program's file " + file));
  }

  /** The command in a form that can follow a pipe. */
  public String afterPipe() {
    return command.matches("[-\\w ./=+,:@]+")
        ? command
        : "sh -c '" + command.replace("'", "'\\''") + "'";
  }

  public Execution run(Path input, Path output, Limits limits) throws IOException {
    return run(input, output, limits, Map.of());
  }

  /**
   * Runs the command in the caller's folder. The files are opened here, and the shell never sees
   * their names.
   *
   * @param output in a temporary folder
   * @throws UsageException if the command cannot start
   */
  public Execution run(Path input, Path output, Limits limits, Map<String, String> variables)
      throws IOException {
    long stack = Math.max(Math.min(limits.memoryBytes(), MOST_STACK_BYTES), LEAST_STACK_BYTES);
    String withStack =
        "ulimit -S -s " + (stack >> 10) + " 2>/dev/null || ulimit -s $(ulimit -H -s); ";
    ProcessFamily family;
    // Under the lock, so that nothing starts after close has looked.
    synchronized (this) {
      checkOpen();
      family = new ProcessFamily(withStack + command, variables, input, output);
      running.add(family);
    }
    Execution run;
    try {
      run = family.await(limits);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw stopped();
    } finally {
      running.remove(family);
      // Also in the place of a failure, since a signal takes the run's files away.
      checkOpen();
    }
    if (!hasStarted && run.status() != 0 && run.outputBytes() == 0) {
      List<String> complaints =
          run.errors()
              .lines()
              .filter(line -> CANNOT_START.contains(run.status()) || missesAScript(line))
              .toList();
      if (!complaints.isEmpty()) {
        throw cannotStart(complaints);
      }
    }
    hasStarted = true;
    return run;
  }

  /** The command's words, of which a quoted text is one. */
  private Stream<String> arguments() {
    return ARGUMENT
        .matcher(command)
        .results()
        .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""));
  }

  /** Whether the line says that an argument is not there, and it is not. */
  private boolean missesAScript(String line) {
    Matcher phrase = MISSING.matcher(line);
    return phrase.find()
        && !command.contains(phrase.group())
        && arguments()
            .filter(word -> word.matches("(?!-).*\\p{L}.*") && !new File(word).exists())
            // A program starts a message with its own name.
            .filter(word -> !line.startsWith(word + ":"))
            .map(word -> Pattern.quote(word.replaceFirst("^\\./", "")))
            .anyMatch(
                word ->
                    Pattern.compile("(?<![-\\w.])" + word + "(?![-\\w./])").matcher(line).find());
  }

  /** A run that {@link #close} has killed must not be blamed on the program. */
  private synchronized void checkOpen() throws InterruptedIOException {
    if (closed) {
      throw stopped();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    running.forEach(ProcessFamily::kill);
  }

  private static InterruptedIOException stopped() {
    return new InterruptedIOException("the run has been stopped");
  }

  private UsageException cannotStart(List<String> errors) {
    return new UsageException(option + " cannot start: " + String.join("; ", errors));
  }
}
