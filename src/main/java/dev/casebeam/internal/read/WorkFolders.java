package dev.casebeam.internal.read;

import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.WorkFolder;
import java.io.Serializable;
import java.util.UUID;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Says where a job's temporary files go: beside the output, so that parts can be joined there, or
 * else in a temporary folder.
 *
 * @param builder stands for the process that built the pipeline
 */
public record WorkFolders(@Nullable String tempFolder, String builder) implements Serializable {
  private static final String THIS_PROCESS = UUID.randomUUID().toString();

  /** Without a {@code tempFolder}, {@code --tempLocation} counts. */
  public static WorkFolders in(@Nullable String tempFolder) {
    return new WorkFolders(
        tempFolder == null ? null : Locations.absolute(tempFolder), THIS_PROCESS);
  }

  /** A new folder, on a worker. It is private unless the workers are processes of their own. */
  public WorkFolder create(Destination destination, RunScope run) {
    return WorkFolder.in(parent(destination, run.options()), !builder.equals(THIS_PROCESS));
  }

  /** Null for the system's temporary folder. */
  public @Nullable String parent(Destination destination, PipelineOptions options) {
    if (destination.published() && !LocalStore.isWrittenInPlace(destination.path())) {
      return Locations.folderOf(destination.path());
    }
    return tempFolder != null ? tempFolder : options.getTempLocation();
  }
}
