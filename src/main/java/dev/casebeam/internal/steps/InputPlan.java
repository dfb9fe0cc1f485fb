package dev.casebeam.internal.steps;

import dev.casebeam.internal.parse.UsageException;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.OutputNames;
import dev.casebeam.internal.storage.Stores;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The inputs of a run as a user names them, and where their answers go.
 *
 * @param patterns files or patterns
 * @param copies for each of those that is a stream, the file that it was copied to
 * @param otherOutputs what else the run writes, which must not clash with inputs or answers
 */
public record InputPlan(
    String problem,
    List<String> patterns,
    Map<String, String> copies,
    Destination destination,
    List<String> otherOutputs)
    implements Serializable {

  /** What messages call standard input. */
  public static final String STANDARD_INPUT = "<stdin>";

  /** Finds the files, and refuses a plan that would lose an input or an answer. */
  public List<Input> match(String workFolder) throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (String pattern : patterns) {
      String copy = copies.get(pattern);
      boolean literal = copy != null || Stores.of(pattern).status(pattern) != null;
      String folder = literal ? Locations.folderOf(pattern) : Locations.fixedFolderOf(pattern);
      for (String match : literal ? List.of(pattern) : expand(pattern)) {
        boolean standard = match.equals("-");
        inputs.add(
            new Input(
                inputs.size(),
                problem,
                standard ? STANDARD_INPUT : match,
                copy != null ? copy : Locations.absolute(match),
                destination.forInput(standard ? "stdin" : match.substring(folder.length())),
                workFolder));
      }
    }
    checkOutputs(inputs);
    return inputs;
  }

  private static List<String> expand(String pattern) throws IOException {
    if (Locations.isLocalFolder(pattern)) {
      throw new UsageException(
          "expected a file, found the folder "
              + pattern
              + "; name its files, as in '"
              + Locations.child(pattern, "*.in")
              + "'");
    }
    List<String> matches =
        Locations.hasWildcard(pattern) ? Stores.of(pattern).match(pattern) : List.of();
    if (matches.isEmpty()) {
      throw new UsageException("no input file matches " + pattern);
    }
    return matches.stream().sorted().toList();
  }

  private void checkOutputs(List<Input> inputs) throws IOException {
    if (destination.published() && !destination.path().endsWith("/") && inputs.size() > 1) {
      throw new UsageException(
          inputs.size() + " inputs cannot share one output file; end it with / to name a folder");
    }
    Map<String, String> uses = new HashMap<>();
    for (Input input : inputs) {
      String file = identity(input.file());
      uses.put(file, "the input " + input.name());
      if (destination.kind() == Destination.Kind.SHARDS) {
        uses.put(file.replaceFirst("-\\d{5}-of-\\d{5}$", ""), "the input " + input.name());
      }
    }
    for (Input input : inputs) {
      if (destination.published()) {
        claim(input.destination().path(), "the output of " + input.name(), uses);
      }
    }
    for (String output : otherOutputs) {
      claim(output, "another output", uses);
    }
  }

  private static void claim(String output, String use, Map<String, String> uses)
      throws IOException {
    OutputNames.checkNotFolder(output);
    String other = LocalStore.isStream(output) ? null : uses.put(identity(output), use);
    if (other != null) {
      throw new UsageException(output + " would be both " + other + " and " + use);
    }
  }

  /** One name for all the names of a file, whether or not it exists yet. */
  private static String identity(String file) throws IOException {
    if (!Locations.isLocal(file)) {
      return file;
    }
    Path path = Path.of(file).toAbsolutePath();
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath().toString();
    }
    return Path.of(identity(parent.toString())).resolve(path.getFileName()).normalize().toString();
  }
}
