package dev.casebeam.internal.job;

import dev.casebeam.beam.FileResult;
import dev.casebeam.internal.steps.Json;
import dev.casebeam.internal.steps.Order;
import dev.casebeam.internal.steps.Verdict;
import dev.casebeam.internal.storage.Stores;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The verdicts of a run, in input order. */
public record Results(List<Verdict> verdicts) {
  /** Orders results that come in any order, and perhaps twice. */
  static Results of(List<FileResult> results) {
    List<Verdict> verdicts = results.stream().map(FileResult::verdict).toList();
    return new Results(Order.restore(verdicts, verdict -> verdict.input().order()));
  }

  public static Results read(String file) throws IOException {
    try (InputStream in = Stores.read(file)) {
      return Json.MAPPER.readValue(in, Results.class);
    }
  }

  void write(String file) throws IOException {
    Stores.of(file).replace(file, out -> out.write(Json.MAPPER.writeValueAsBytes(this)));
  }

  /** The verdicts that have a fault. */
  public List<Verdict> faulty() {
    return verdicts.stream().filter(verdict -> verdict.fault() != null).toList();
  }

  public long cases() {
    return verdicts.stream().mapToLong(Verdict::cases).sum();
  }

  public long queries() {
    return verdicts.stream().mapToLong(Verdict::queries).sum();
  }

  public long rejected() {
    return verdicts.stream().mapToLong(Verdict::rejected).sum();
  }
}
