package dev.casebeam.internal.run;

import dev.casebeam.internal.text.Strictness;
import dev.casebeam.internal.text.UsageException;
import picocli.CommandLine.Option;

/** The two options that say what becomes of text that is in doubt. */
public final class StrictnessOptions {
  @Option(names = "--strict", description = "Make a warning about an input a fault.")
  private boolean strict;

  @Option(names = "--lenient", description = "Answer a file that seems cut or joined, and warn.")
  private boolean lenient;

  public Strictness chosen() {
    if (strict && lenient) {
      throw new UsageException("--strict and --lenient contradict each other");
    }
    return strict ? Strictness.STRICT : lenient ? Strictness.LENIENT : Strictness.NORMAL;
  }
}
