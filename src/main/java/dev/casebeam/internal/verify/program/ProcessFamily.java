package dev.casebeam.internal.verify.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A process and all that it starts, as Linux shows them in {@code /proc}.
 *
 * <p>Parentage does not find them, since an orphan is adopted. So the first process gets a session
 * of its own and a mark in its environment, and whatever keeps either belongs to the family.
 *
 * <p>That first process is GNU time, which leaves the kernel's own account of the rest. Looks alone
 * would miss a brief peak, and the account of a child of the JVM includes the JVM's size.
 */
final class ProcessFamily {
  private static final String MARK = "CASEBEAM_RUN";
  private static final File PROC = new File("/proc");
  private static final long KILL_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long MILLIS_PER_TICK = 10;
  private static final Pattern ACCOUNT = Pattern.compile("([\\d.]+) ([\\d.]+) (\\d+)\n$");

  private static final long LOOK_EVERY_MILLIS = 4;

  /** A run that ends sooner needs no look, since the kernel's account covers it. */
  private static final long FIRST_LOOK_MILLIS = 20;

  /** Only the end of standard error is shown, so its file starts anew at this size. */
  private static final long MAX_ERROR_BYTES = 64 << 20;

  /** The processes at the last look of any family. */
  private static volatile Set<String> lastSeen = Set.of();

  private final String mark = UUID.randomUUID().toString();

  /** These are never examined, so that a look costs little on a busy machine too. */
  private final Set<String> older = lastSeen;

  private final Process first;
  private final File answers;
  private final File errors;
  private final Path account;

  /** The processor time of each member that has been seen, also if it has ended since. */
  private final Map<String, Long> ticks = new HashMap<>();

  private final long started = System.nanoTime();
  private Duration wallTime = Duration.ZERO;
  private long accountedMillis;
  private long peakBytes;

  /** Starts a line of shell. Its own temporary files lie beside the output. */
  ProcessFamily(String line, Map<String, String> variables, Path input, Path output)
      throws IOException {
    answers = output.toFile();
    errors = new File(output + ".errors");
    account = Path.of(output + ".account");
    ProcessBuilder shell =
        new ProcessBuilder("setsid", "time", "-f", "%U %S %M", "-o", account.toString())
            .redirectInput(input.toFile())
            .redirectOutput(answers)
            .redirectError(ProcessBuilder.Redirect.appendTo(errors));
    shell.command().addAll(List.of("/bin/sh", "-c", "--", line));
    shell.environment().putAll(variables);
    shell.environment().put(MARK, mark);
    first = shell.start();
  }

  /** Ends the family once its first process has ended, or a limit is passed. */
  Execution await(Limits limits) throws IOException, InterruptedException {
    try {
      first.waitFor(FIRST_LOOK_MILLIS - LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
      while (!first.waitFor(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)
          && soFar(limits, 0, "").failure() == null) {
        look(limits.memoryBytes());
        if (errors.length() > MAX_ERROR_BYTES) {
          Files.write(errors.toPath(), new byte[0]);
        }
      }
    } finally {
      kill();
    }
    int status = first.waitFor();
    addAccount();
    Execution run = soFar(limits, status, Execution.endOf(errors));
    Files.delete(errors.toPath());
    return run;
  }

  /** The run with all that has been measured of it. */
  private Execution soFar(Limits limits, int status, String complaints) {
    long seen = ticks.values().stream().mapToLong(Long::longValue).sum() * MILLIS_PER_TICK;
    Duration time = Duration.ofMillis(Math.max(seen, accountedMillis));
    return new Execution(limits, time, wallTime, peakBytes, answers.length(), status, complaints);
  }

  /**
   * Measures the members that are running. The peak is that of the largest, unless together they
   * hold more than the limit. Their sum, in which shared pages count once, costs too much
   * otherwise.
   */
  private void look(long memoryLimit) {
    wallTime = Duration.ofNanos(System.nanoTime() - started);
    Map<String, Long> members = members();
    members.remove(Long.toString(first.pid()));
    ticks.putAll(members);
    long resident = 0;
    for (String id : members.keySet()) {
      String status = read(id, "status");
      peakBytes = Math.max(peakBytes, bytes(status, "VmHWM"));
      resident += bytes(status, "VmRSS");
    }
    if (resident > memoryLimit) {
      long shares =
          members.keySet().stream().mapToLong(id -> bytes(read(id, "smaps_rollup"), "Pss")).sum();
      peakBytes = Math.max(peakBytes, shares);
    }
  }

  /** A run that was killed has left no account. */
  private void addAccount() throws IOException {
    if (Files.exists(account)) {
      Matcher figures = ACCOUNT.matcher(Files.readString(account, ISO_8859_1));
      Files.delete(account);
      if (figures.find()) {
        double seconds =
            Double.parseDouble(figures.group(1)) + Double.parseDouble(figures.group(2));
        accountedMillis = Math.round(seconds * 1e3);
        peakBytes = Math.max(peakBytes, Long.parseLong(figures.group(3)) << 10);
      }
    }
  }

  /** Kills until none is left, since a member may fork between a look and the signal. */
  void kill() {
    first.toHandle().destroyForcibly();
    long start = System.nanoTime();
    for (Set<String> members = members().keySet();
        !members.isEmpty() && System.nanoTime() - start < KILL_PATIENCE_NANOS;
        members = members().keySet()) {
      // The oldest first, or a shell would report its child's death among the program's errors.
      members.stream()
          .map(Long::valueOf)
          .sorted()
          .forEach(id -> ProcessHandle.of(id).ifPresent(ProcessHandle::destroyForcibly));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  /** The ids of the living, each with the ticks that it has spent on a processor. */
  private Map<String, Long> members() {
    Map<String, Long> members = new HashMap<>();
    Set<String> ids = new HashSet<>(processIds());
    lastSeen = ids;
    for (String id : ids) {
      String stat = older.contains(id) ? "" : read(id, "stat");
      // The fields from the state on. The name before them may hold anything.
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 19);
      // A process whose first thread has ended looks like a zombie, and its others run on.
      boolean dead = fields.length < 19 || (fields[0].equals("Z") && fields[17].equals("1"));
      if (!dead
          && (Long.parseLong(fields[3]) == first.pid() || read(id, "environ").contains(mark))) {
        members.put(id, Long.parseLong(fields[11]) + Long.parseLong(fields[12]));
      }
    }
    return members;
  }

  static long machineBytes() {
    return bytes("\n" + read(".", "meminfo"), "MemTotal");
  }

  private static List<String> processIds() {
    String[] names = PROC.list((folder, name) -> Character.isDigit(name.charAt(0)));
    return names == null ? List.of() : List.of(names);
  }

  /** Empty if the process has ended, or is another user's. */
  private static String read(String id, String file) {
    try (InputStream in = new FileInputStream(new File(PROC, id + "/" + file))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException gone) {
      return "";
    }
  }

  /** Reads a line such as {@code VmRSS: 1234 kB}. */
  private static long bytes(String table, String key) {
    String number = StringUtils.substringBetween(table, "\n" + key + ":", " kB");
    return number == null ? 0 : Long.parseLong(number.strip()) << 10;
  }
}
