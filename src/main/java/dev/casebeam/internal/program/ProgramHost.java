package dev.casebeam.internal.program;

import dev.casebeam.internal.grammars.UserProgram;
import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.process.Shell;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Cleanup;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.file.PathUtils;
import org.checkerframework.checker.nullness.qual.Nullable;

/**
 * What one worker keeps for a run's programs: the shell, a local folder, and what it has learnt of
 * the inputs. The processes and the folder go when the run ends, and also on a signal.
 */
final class ProgramHost implements Closeable {
  /** Files may keep arriving for ever. To forget the findings costs only time. */
  private static final int MAX_INPUTS = 1000;

  private final Shell shell = new Shell();
  private final Store store;
  private final Path folder = Path.of(WorkFolder.in(null, false).path());

  /** By the program's id, the folder with its staged files. */
  private final Map<String, File> stagedFolders = new HashMap<>();

  /** By the input's key. */
  private final Map<String, Findings> findings = new HashMap<>();

  /** Null until the first process is to start. */
  private @Nullable Cleanup cleanup;

  /** What one piece of an input has learnt that saves the others work. */
  private static final class Findings {
    final Map<Long, Checkpoint.Span> trailers = new ConcurrentHashMap<>();
    @Nullable Split earliestFailed;
  }

  private ProgramHost(Store store) {
    this.store = store;
  }

  static ProgramHost of(RunScope run) {
    return run.shared(ProgramHost.class, () -> run.closing(new ProgramHost(run.store())));
  }

  Shell shell() {
    return shell;
  }

  /** A name for a local temporary file. */
  synchronized Path newFile() throws IOException {
    if (cleanup == null) {
      cleanup = new Cleanup(this::release);
    }
    cleanup.guard(
        () ->
            Files.createDirectories(
                folder,
                PosixFilePermissions.asFileAttribute(
                    PosixFilePermissions.fromString("rwx------"))));
    return folder.resolve(UUID.randomUUID().toString());
  }

  /** Where an input's program runs. Null stands for the folder of this process. */
  synchronized @Nullable File workingFolder(Input input) throws IOException {
    UserProgram program = input.program();
    if (!program.staged().isEmpty() && !stagedFolders.containsKey(program.id())) {
      Path target = Files.createDirectory(newFile());
      StagedFiles.download(program, input.workFolder(), store, target);
      stagedFolders.put(program.id(), target.toFile());
    }
    return stagedFolders.get(program.id());
  }

  private synchronized Findings findingsOf(Input input) {
    if (findings.size() > MAX_INPUTS) {
      findings.clear();
    }
    return findings.computeIfAbsent(input.key(), key -> new Findings());
  }

  /** For {@link PieceCutter#piece}. */
  Map<Long, Checkpoint.Span> trailersOf(Input input) {
    return findingsOf(input).trailers;
  }

  /** Notes a split whose input has failed in it. */
  synchronized void noteFailure(Split split) {
    Findings known = findingsOf(split.input());
    if (known.earliestFailed == null || split.index() < known.earliestFailed.index()) {
      known.earliestFailed = split;
    }
  }

  /** Whether an earlier split has failed, so that this one's answers would go unused. */
  synchronized boolean isInVain(Split split) {
    return failedBefore(split) != null;
  }

  /** The split, with the failure of an earlier one if there is any. */
  synchronized Split unlessInVain(Split split) {
    Split failed = failedBefore(split);
    return failed == null ? split : split.of(failed.input());
  }

  private @Nullable Split failedBefore(Split split) {
    Split failed = findingsOf(split.input()).earliestFailed;
    return failed != null && failed.index() < split.index() ? failed : null;
  }

  private void release() throws IOException {
    shell.close();
    if (Files.exists(folder)) {
      PathUtils.deleteDirectory(folder);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (cleanup != null) {
      cleanup.close();
    }
  }
}
