package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
    List<Step<Object, ?>> kept = keptIn(RunScope.of(options));
    int index = kept.size();
    kept.add(steps);
    return (element, run) -> Fusion.<T>kept(index, run).apply(element, run);
  }

  @SuppressWarnings("unchecked") // The index is that of steps of this type.
  private static <T> Step<Object, T> kept(int index, RunScope run) {
    return (Step<Object, T>) keptIn(run).get(index);
  }

  private static List<Step<Object, ?>> keptIn(RunScope run) {
    return run.shared(KeptSteps.class, KeptSteps::new).all;
  }

  private static final class KeptSteps {
    final List<Step<Object, ?>> all = new CopyOnWriteArrayList<>();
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
