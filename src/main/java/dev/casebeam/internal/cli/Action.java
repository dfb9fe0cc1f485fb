package dev.casebeam.internal.cli;

import dev.casebeam.internal.launch.Console;
import java.io.IOException;

/** A command, whose arguments picocli has filled in. */
interface Action {
  /** Returns the exit status. */
  int execute(Console console) throws IOException;
}
