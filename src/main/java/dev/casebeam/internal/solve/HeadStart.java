package dev.casebeam.internal.solve;

import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.read.Inspection;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Locations;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts on a large local file with the cores that Beam leaves idle while it sets the pipeline up.
 * The solve step takes that work over, if the file has not changed since.
 */
public final class HeadStart {
  private final Map<String, InPlaceWriter> started = new ConcurrentHashMap<>();

  /** For a launcher whose workers are its own threads. */
  public static void begin(Input input, RunScope run) {
    try {
      boolean whole =
          Inspection.splitSize(input) == Long.MAX_VALUE && Locations.isLocal(input.file());
      if (whole && input.failure() == null) {
        Split split = Split.whole(Inspection.of(input, run.store()).from(Checkpoint.start(0)));
        if (InPlaceWriter.suits(split, run)) {
          of(run).started.put(nameOf(split), new InPlaceWriter(split, run).start());
        }
      }
    } catch (IOException forTheStepsToMeetAndReport) {
      // They have the retries.
    }
  }

  /** The writer that has begun on this split, or a new one. */
  static InPlaceWriter writerOf(Split split, RunScope run) throws IOException {
    InPlaceWriter begun = of(run).started.remove(nameOf(split));
    return begun != null ? begun : new InPlaceWriter(split, run);
  }

  /** Hashing the split itself would have Java generate code for a dozen records. */
  private static String nameOf(Split split) {
    return split.key() + ":" + split.text().version();
  }

  private static HeadStart of(RunScope run) {
    return run.shared(HeadStart.class, HeadStart::new);
  }
}
