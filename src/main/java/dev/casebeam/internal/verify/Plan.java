package dev.casebeam.internal.verify;

import static java.util.Objects.requireNonNullElse;

import dev.casebeam.internal.parse.Problems;
import dev.casebeam.internal.storage.FileClaims;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.Messages;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.verify.Finding.Status;
import dev.casebeam.internal.verify.find.DataFile;
import dev.casebeam.internal.verify.find.Naming;
import dev.casebeam.internal.verify.find.Pair;
import dev.casebeam.internal.verify.program.Program;
import dev.casebeam.problem.Diagnostic;
import dev.casebeam.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Sorts pairs into those that need answering and those that can be decided at once. */
public final class Plan {
  private static final String NO_PROBLEM =
      "no folder above it is named after a problem; name one, as in 'casebeam verify dj PATH'";

  /**
   * What the user asks for.
   *
   * @param problem null to go by each pair's folders
   * @param programs the user's program and checker; none for the built-in solver
   */
  public record Mode(
      @Nullable Problem problem, List<Program> programs, boolean exact, boolean update) {
    /** Notes the declaration and the programs' files as read. */
    public void claimFiles(FileClaims claims) {
      programs.forEach(program -> program.claimFiles(claims));
      Stream.ofNullable(problem).forEach(claims::readDeclaration);
    }
  }

  private final Store store;
  private final Mode mode;
  private final List<Task> tasks = new ArrayList<>();

  /** One for each pair; null where a task is to decide. */
  private final List<@Nullable Finding> decided = new ArrayList<>();

  public Plan(Store store, List<Pair> pairs, Mode mode) throws IOException {
    this.store = store;
    this.mode = mode;
    FileClaims claims = new FileClaims();
    if (mode.update()) {
      pairs.forEach(
          pair -> claims.read(pair.input().container(), "the input " + pair.input().name()));
      mode.claimFiles(claims);
    }
    String reference = mode.problem() == null ? null : Problems.referenceTo(mode.problem());
    for (Pair pair : pairs) {
      String named =
          mode.problem() != null ? mode.problem().name() : pair.input().problemOfFolder();
      String problem = requireNonNullElse(named, "");
      String protection = mode.update() ? protection(pair.expected(), claims) : null;
      String resolved = requireNonNullElse(reference, problem);
      Task task = new Task(pair, problem, resolved, mode.exact(), mode.update(), protection);
      Finding finding = decide(task);
      decided.add(finding);
      if (finding == null) {
        tasks.add(task);
      }
    }
    if (!pairs.isEmpty()
        && decided.stream().allMatch(one -> one != null && one.reason().equals(NO_PROBLEM))) {
      throw new UsageException(pairs.get(0).input().name() + ": " + NO_PROBLEM);
    }
    claimUpdates(claims);
  }

  public List<Task> tasks() {
    return tasks;
  }

  /** The files that {@code --update} may have written. */
  public List<String> updatable() {
    return tasks.stream()
        .filter(Task::writesExpected)
        .map(task -> task.pair().expected().file())
        .toList();
  }

  /**
   * Tells the findings of all pairs in order, each as soon as it is known. No pairs is a failure.
   *
   * @param ofTasks gives those of the tasks, one after another
   * @param where the paths that were searched
   */
  public void tell(
      IOSupplier<Finding> ofTasks, String where, Naming naming, IOConsumer<Finding> report)
      throws IOException {
    for (Finding finding : decided) {
      report.accept(finding == null ? ofTasks.get() : finding);
    }
    if (decided.stream().allMatch(one -> one != null && one.status() == Status.SKIPPED)) {
      String reason = "no pairs were found; they are named like " + naming.example();
      report.accept(Finding.of(Status.FAILED, where, "", reason, List.of()));
    }
  }

  private static @Nullable String protection(DataFile expected, FileClaims claims) {
    if (expected.archive() != null) {
      return "--update does not change an archive; unpack it first";
    }
    String use = claims.useOf(expected.file());
    return use == null ? null : "--update does not replace " + use;
  }

  private @Nullable Finding decide(Task task) throws IOException {
    Pair pair = task.pair();
    DataFile expected = pair.expected();
    for (DataFile file : pair.files()) {
      DataFile.Trouble trouble = file.trouble();
      if (trouble != null) {
        String reason = (file.equals(pair.input()) ? "" : file.name() + ": ") + trouble.reason();
        return task.finding(trouble.isFailure() ? Status.ERROR : Status.FAILED, reason, List.of());
      }
    }
    if (pair.kind() == Pair.Kind.NO_INPUT) {
      return task.failed("these expected answers have no input");
    }
    if (pair.kind() == Pair.Kind.NO_EXPECTED && !task.writesExpected()) {
      String hint = expected.archive() == null && !task.update() ? "; --update writes it" : "";
      return task.failed("the expected file " + expected.name() + " is missing" + hint);
    }
    if (pair.kind() == Pair.Kind.WHOLE && task.update() && expected.isCompiled(store)) {
      return task.failed(
          expected.name() + " is a compiled program, which --update does not replace");
    }
    if (task.problem().isEmpty() && mode.programs().isEmpty()) {
      return task.failed(NO_PROBLEM);
    }
    return pair.kind() == Pair.Kind.INVALID_INPUT ? checkInvalid(task) : null;
  }

  private Finding checkInvalid(Task task) throws IOException {
    if (task.problem().isEmpty()) {
      return task.finding(
          Status.SKIPPED, "it is meant to be invalid, which takes a PROBLEM to check", List.of());
    }
    DataFile input = task.pair().input();
    Diagnostic fault =
        Validator.firstFault(Problems.resolve(task.reference()), store.read(input.file()), true);
    return fault == null
        ? task.failed("its folder is for invalid inputs, but it is valid")
        : task.finding(
            Status.PASSED, "invalid, as meant", List.of(Messages.of(input.name(), fault)));
  }

  /**
   * Packages put one test in several groups by linking both its halves, and that is one file's
   * worth of answers.
   */
  private void claimUpdates(FileClaims claims) throws IOException {
    Set<List<String>> seen = new HashSet<>();
    for (Task task : tasks) {
      DataFile input = task.pair().input();
      String expected = task.pair().expected().name();
      if (task.writesExpected()
          && seen.add(
              List.of(task.problem(), claims.realName(input.file()), claims.realName(expected)))) {
        claims.write(expected, "the answers to " + input.name());
      }
    }
  }
}
