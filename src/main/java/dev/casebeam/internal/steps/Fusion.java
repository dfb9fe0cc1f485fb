package dev.casebeam.internal.steps;

import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.storage.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Says who deals a {@link Flow}'s elements out: the runner, with its shuffles, or each step itself,
 * among so many threads.
 */
record Fusion(int threads) implements Serializable {
  /** The runner's shuffles stay. */
  static final Fusion NONE = new Fusion(0);

  boolean skipsShuffles() {
    return threads > 0;
  }

  /**
   * What the runner gets for these steps. It would serialize them several times, so fused ones stay
   * in the run's scope, which must be open until the job has ended.
   */
  <T> Step<Object, T> forRunner(Step<Object, T> steps, PipelineOptions options) {
    if (!skipsShuffles()) {
      return steps;
    }
    String name = UUID.randomUUID().toString();
    RunScope.of(options).handedOver().put(name, steps);
    return (element, run) -> Fusion.<T>stepsNamed(name, run).apply(element, run);
  }

  @SuppressWarnings("unchecked") // The name is that of steps of this type.
  private static <T> Step<Object, T> stepsNamed(String name, RunScope run) {
    return (Step<Object, T>) requireNonNull(run.handedOver().get(name));
  }

  /** Fused steps that several others follow. They have one source element, and are never copied. */
  static <T> Step<Object, List<T>> once(Step<Object, List<T>> steps) {
    List<List<T>> result = new ArrayList<>();
    return (one, run) -> {
      if (result.isEmpty()) {
        result.add(steps.apply(one, run));
      }
      return result.get(0);
    };
  }

  /** All that two chains of fused steps give for their common source element. */
  static <T> Step<Object, List<T>> both(Step<Object, List<T>> first, Step<Object, List<T>> second) {
    return (one, run) -> {
      List<T> all = new ArrayList<>(first.apply(one, run));
      all.addAll(second.apply(one, run));
      return all;
    };
  }

  /** All that {@code step} gives for the elements, in their order. */
  <T, NextT> List<NextT> applyToEach(Step<T, List<NextT>> step, List<T> elements, RunScope run)
      throws IOException {
    List<NextT> outputs = new ArrayList<>();
    if (threads < 2 || elements.size() < 2) {
      for (T element : elements) {
        outputs.addAll(step.apply(element, run));
      }
      return outputs;
    }
    // Beam finds the place for a step's counters by its thread.
    MetricsContainer counters = MetricsEnvironment.getCurrentContainer();
    Parallel.map(
            elements,
            threads,
            element -> {
              MetricsEnvironment.setCurrentContainer(counters);
              return step.apply(element, run);
            })
        .forEach(outputs::addAll);
    return outputs;
  }
}
