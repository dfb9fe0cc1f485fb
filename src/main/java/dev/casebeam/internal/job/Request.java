package dev.casebeam.internal.job;

import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.steps.Destination;
import dev.casebeam.internal.steps.Input;
import dev.casebeam.internal.steps.InputPlan;
import dev.casebeam.internal.steps.Settings;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.OutputNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The options of a run as a user gives them, to {@code run} or to the self-contained jar. */
public record Request(
    String problem,
    List<String> inputs,
    @Nullable String output,
    boolean sharded,
    @Nullable Table table,
    boolean strict,
    @Nullable String splitSize,
    @Nullable String rejects,
    @Nullable Long maxRejects,
    @Nullable String report,
    boolean noWait,
    boolean quiet) {

  private static final long DEFAULT_MAX_REJECTS = 1000;

  /** Refuses options that contradict each other. */
  public Request {
    if (maxRejects != null && (rejects == null || maxRejects < 0)) {
      throw new UsageException("--maxRejects takes a number from 0, and needs --rejects=FILE");
    }
    if (output != null && output.isEmpty()) {
      throw new UsageException("-o takes a file or a folder, but was ''");
    }
    OutputNames.checkOption("--rejects", rejects);
    OutputNames.checkOption("--report", report);
    if (sharded && (output == null || isStream(output))) {
      throw new UsageException("--sharded needs -o with a file or a folder");
    }
    if (splitSize != null) {
      Sizes.parse("--splitSize", splitSize);
    }
  }

  /** Whether a path is a standard stream, a device or a pipe, which only this process can use. */
  public static boolean isStream(String path) {
    return path.equals("-") || LocalStore.isStream(path);
  }

  public Destination destination() {
    if (output == null) {
      return table == null ? Destination.PARTS : Destination.NOWHERE;
    }
    return isStream(output) ? Destination.PARTS : Destination.of(output, sharded);
  }

  /** What the run writes besides answers. */
  public List<String> otherOutputs() {
    return Stream.of(rejects, report).filter(Objects::nonNull).toList();
  }

  /** Where the run's temporary folder goes: beside the output, so that parts can be joined. */
  public String temporaryParent(PipelineOptions options) {
    Destination destination = destination();
    if (destination.published()) {
      return Locations.folderOf(destination.path());
    }
    return Locations.temporaryFolder(options.getTempLocation());
  }

  /**
   * Finds the inputs now.
   *
   * @param copies for each input that is a stream, the file that it was copied to
   */
  public List<Input> match(Map<String, String> copies, String workFolder) throws IOException {
    return new InputPlan(problem, inputs, copies, destination(), otherOutputs()).match(workFolder);
  }

  /** See {@link Job} for the arguments. */
  public Job job(Job.Inputs found, @Nullable String resultsFile, boolean standsAlone) {
    Settings settings =
        new Settings(
            splitSize == null ? Settings.AUTOMATIC : Sizes.parse("--splitSize", splitSize),
            strict,
            rejects == null
                ? Settings.NO_REJECTS
                : Objects.requireNonNullElse(maxRejects, DEFAULT_MAX_REJECTS));
    return new Job(
        found, settings, table, absolute(rejects), absolute(report), resultsFile, standsAlone);
  }

  /** A job that may run many times, and so finds its inputs and its work folder each time. */
  public Job template(PipelineOptions options) {
    if (inputs.stream().anyMatch(Request::isStream)) {
      throw new UsageException("a template cannot read standard input or a pipe");
    }
    List<String> patterns = inputs.stream().map(Locations::absolute).toList();
    List<String> others = otherOutputs().stream().map(Locations::absolute).toList();
    InputPlan plan = new InputPlan(problem, patterns, Map.of(), destination(), others);
    return job(new TemplateInputs(plan, temporaryParent(options)), null, true);
  }

  private static @Nullable String absolute(@Nullable String file) {
    return file == null ? null : Locations.absolute(file);
  }
}
