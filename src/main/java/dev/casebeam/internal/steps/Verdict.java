package dev.casebeam.internal.steps;

import dev.casebeam.internal.parse.Outcome;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.StoredText;
import dev.casebeam.internal.storage.Stores;
import dev.casebeam.problem.Diagnostic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What came of one input. After a fault the counts are 0, and the lists of files are empty.
 *
 * @param warnings the first of each kind, up to the fault
 * @param outputs the published files; for {@link Destination#PARTS}, the parts in order
 * @param rejectsFiles in the work folder, in order
 */
public record Verdict(
    Input input,
    long cases,
    long queries,
    long rejected,
    List<Diagnostic> warnings,
    @Nullable Diagnostic fault,
    List<String> outputs,
    List<String> rejectsFiles) {

  /** Judges the blocks of one file, given in any order and perhaps twice. Publishes nothing. */
  public static Verdict of(List<SolvedBlock> blocks) throws IOException {
    Source source = blocks.get(0).block().source();
    source.checkUnchanged();
    Map<String, Diagnostic> warnings = new LinkedHashMap<>();
    Set<String> parts = new LinkedHashSet<>();
    List<String> rejectsFiles = new ArrayList<>();
    long cases = 0;
    long queries = 0;
    long rejected = 0;
    int index = 0;
    for (SolvedBlock solved : Order.restore(blocks, one -> one.block().index())) {
      if (solved.block().index() != index++) {
        break;
      }
      Outcome outcome = solved.outcome();
      outcome.warnings().forEach(warning -> warnings.putIfAbsent(warning.message(), warning));
      Diagnostic fault = firstFault(solved, rejected);
      if (fault != null) {
        List<Diagnostic> earlier =
            warnings.values().stream().filter(warning -> warning.line() <= fault.line()).toList();
        return new Verdict(source.input(), 0, 0, 0, earlier, fault, List.of(), List.of());
      }
      if (!Objects.equals(outcome.end(), solved.block().end())) {
        throw StoredText.changed(source.input().name());
      }
      cases += outcome.cases();
      queries += outcome.queries();
      rejected += solved.rejected();
      if (solved.partFile() != null && (outcome.bytes() > 0 || solved.block().index() == 0)) {
        parts.add(solved.partFile());
      }
      if (solved.rejectsFile() != null) {
        rejectsFiles.add(solved.rejectsFile());
      }
      if (outcome.end() == null) {
        return new Verdict(
            source.input(),
            cases,
            queries,
            rejected,
            List.copyOf(warnings.values()),
            null,
            List.copyOf(parts),
            rejectsFiles);
      }
    }
    throw new IllegalStateException(
        "a block of " + source.input().name() + " is missing; all of a file's must be solved");
  }

  private static @Nullable Diagnostic firstFault(SolvedBlock solved, long rejectedBefore)
      throws IOException {
    long max = solved.block().source().settings().maxRejects();
    if (solved.rejectsFile() == null || solved.rejected() <= max - rejectedBefore) {
      return solved.outcome().fault();
    }
    Reject last = Reject.read(solved.rejectsFile(), max - rejectedBefore);
    String message = last.reason() + "; more than " + max + " queries are bad (--maxRejects)";
    return new Diagnostic(last.line(), last.column(), message);
  }

  /** Publishes the parts of a file without a fault. Deletes none of them, so it can be repeated. */
  public Verdict commit() throws IOException {
    Destination destination = input.destination();
    if (fault != null || !destination.published()) {
      return this;
    }
    Store store = Stores.of(destination.path());
    List<String> published;
    if (destination.kind() == Destination.Kind.FILE) {
      published = List.of(destination.path());
      store.publish(outputs, destination.path(), input.workFolder());
    } else {
      int count = outputs.size();
      published = IntStream.range(0, count).mapToObj(i -> destination.shard(i, count)).toList();
      store.publishEach(outputs, published, input.workFolder());
      Set<String> current = Set.copyOf(published);
      store.delete(
          store.startingWith(destination.path() + "-").stream()
              .filter(file -> destination.hasShard(file) && !current.contains(file))
              .toList());
    }
    return new Verdict(input, cases, queries, rejected, warnings, null, published, rejectsFiles);
  }
}
