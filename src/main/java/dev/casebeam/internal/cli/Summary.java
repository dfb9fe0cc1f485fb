package dev.casebeam.internal.cli;

import static dev.casebeam.internal.verify.Wording.count;

import dev.casebeam.internal.job.Results;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** The line that ends a run. */
final class Summary {
  private Summary() {}

  static String of(Results results) {
    int faulty = results.faulty().size();
    return count(results.verdicts().size(), "file", "files")
        + (faulty == 0 ? "" : " (" + faulty + " with a fault)")
        + ", "
        + count(results.cases(), "case", "cases")
        + ", "
        + count(results.queries(), "query", "queries")
        + (results.rejected() == 0 ? "" : " (" + results.rejected() + " rejected)")
        + String.format(
            Locale.ROOT, ", %.1f s", ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0);
  }
}
