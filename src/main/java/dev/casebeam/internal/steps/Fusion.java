package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;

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
