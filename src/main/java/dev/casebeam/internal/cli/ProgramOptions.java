package dev.casebeam.internal.cli;

import dev.casebeam.internal.text.Sizes;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.verify.program.Limits;
import dev.casebeam.internal.verify.program.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run a user's program. */
final class ProgramOptions {
  private static final Pattern TIME = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,3})?)(ms|s|m|)");

  @Option(
      names = "--command",
      paramLabel = "COMMAND",
      description = "Your program: a line of shell that reads standard input.")
  private @Nullable String command;

  @Option(
      names = "--timeLimit",
      paramLabel = "TIME",
      description = "Its most processor time, such as 500ms or 2s. The default is 10s.")
  private @Nullable String timeLimit;

  @Option(
      names = "--memoryLimit",
      paramLabel = "SIZE",
      description = "Its most resident memory, such as 256m. The default is no limit.")
  private @Nullable String memoryLimit;

  @Option(
      names = "--exact",
      description = "Compare bytes: mind line ends, trailing spaces and trailing empty lines too.")
  boolean exact;

  /** Null without {@code --command}. */
  @Nullable Program open() throws IOException {
    if (command == null && (timeLimit != null || memoryLimit != null)) {
      throw new UsageException("--timeLimit and --memoryLimit need --command");
    }
    return command == null ? null : new Program("--command", command);
  }

  /** The limits that hold where the options name none, with those that they do name. */
  Limits limits(Limits others) {
    return others
        .withTime(timeLimit == null ? others.time() : time(timeLimit))
        .withMemory(Sizes.parse("--memoryLimit", memoryLimit, others.memoryBytes()));
  }

  private static Duration time(String text) {
    Matcher time = TIME.matcher(text);
    if (time.matches()) {
      int unit =
          switch (time.group(2)) {
            case "ms" -> 1;
            case "m" -> 60_000;
            default -> 1_000;
          };
      long millis = Math.round(Double.parseDouble(time.group(1)) * unit);
      if (millis > 0) {
        return Duration.ofMillis(millis);
      }
    }
    throw new UsageException(
        "--timeLimit must be a time from 1ms, such as 500ms, 1.5s or 2m, but was '" + text + "'");
  }
}
