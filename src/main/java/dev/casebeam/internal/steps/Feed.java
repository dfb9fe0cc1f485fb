package dev.casebeam.internal.steps;

import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The collection that a {@link Flow}'s steps are applied to.
 *
 * @param view if there is one, the steps take it in the place of the source's element
 * @param entrance if there is one, the steps take each element with its {@link Stamp}
 * @param timed whether shuffles hold the watermark back, as elements that are to leave the flow
 *     with a timestamp need. Otherwise a shuffle moves them to the end of time, which is cheaper
 */
record Feed(
    PCollection<?> source,
    @Nullable PCollectionView<?> view,
    @Nullable EventTime entrance,
    boolean timed,
    Fusion fusion) {
  static Feed of(PCollection<?> source, boolean timed) {
    return new Feed(source, null, null, timed, Fusion.NONE);
  }

  boolean isBounded() {
    return source.isBounded() == PCollection.IsBounded.BOUNDED;
  }

  /** Applies the steps as one ParDo. The outputs have no coders yet. */
  <T, MainT, SideT> Flow.Branches<MainT, SideT> apply(
      String name,
      Step<Object, List<T>> steps,
      Step.Emitting<T, MainT, SideT> last,
      EventTime.@Nullable Departure<T> exit) {
    StepsFn<T, MainT, SideT> all = new StepsFn<>(view, entrance, forRunner(steps), last, exit);
    PCollectionTuple both = apply(name, all, TupleTagList.of(all.side), exit);
    return new Flow.Branches<>(both.get(all.main), both.get(all.side));
  }

  /** The same for steps that emit nothing on the side. */
  <T, MainT> PCollection<MainT> applyAlone(
      String name,
      Step<Object, List<T>> steps,
      Step.Emitting<T, MainT, Void> last,
      EventTime.@Nullable Departure<T> exit) {
    StepsFn<T, MainT, Void> all = new StepsFn<>(view, entrance, forRunner(steps), last, exit);
    return apply(name, all, TupleTagList.empty(), exit).get(all.main);
  }

  private <T> Step<Object, T> forRunner(Step<Object, T> steps) {
    return fusion.forRunner(steps, source.getPipeline().getOptions());
  }

  private <MainT> PCollectionTuple apply(
      String name,
      StepsFn<?, MainT, ?> all,
      TupleTagList side,
      EventTime.@Nullable Departure<?> exit) {
    List<? extends PCollectionView<?>> views = Stream.ofNullable(view).toList();
    PCollectionTuple outputs =
        source.apply(name, ParDo.of(all).withSideInputs(views).withOutputTags(all.main, side));
    // The DoFn has put each element into its window itself, as Beam's Reshuffle does.
    WindowingStrategy<?, ?> windowing = exit == null ? global(timed) : exit.time().windowing();
    outputs.getAll().values().forEach(output -> output.setWindowingStrategyInternal(windowing));
    return outputs;
  }

  private static WindowingStrategy<?, ?> global(boolean timed) {
    WindowingStrategy<?, ?> global = WindowingStrategy.globalDefault();
    return timed ? global.withTimestampCombiner(TimestampCombiner.EARLIEST) : global;
  }

  /** Whether the source is in the global window, and gives a side input once. */
  boolean isGlobal() {
    WindowingStrategy<?, ?> windowing = source.getWindowingStrategy();
    return windowing.equals(global(true)) || windowing.equals(global(false));
  }
}
