package dev.casebeam.internal.steps;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.commons.lang3.stream.Streams;

/**
 * A collection, with the {@link Step}s that are yet to be applied to it. All steps between two
 * shuffles become one {@link ParDo}, which keeps the graph small enough to read. They work in the
 * global window; {@link EventTime} says how a user's elements keep their own.
 *
 * <p>In a bounded flow every shuffle is a {@link GroupByKey}: unlike {@link Reshuffle}, it is a
 * barrier on every runner, so no step before it is retried once a step after it has begun. An
 * unbounded flow passes each element on at once, and each group as soon as it is whole.
 */
public final class Flow<T> {
  private static final Step<Object, List<Object>> NO_STEPS = (each, run) -> List.of(each);

  private final Feed feed;

  /** Of the steps, in a runner's graph; empty while there are none to name. */
  private final String name;

  private final Step<Object, List<T>> steps;
  private final Coder<T> coder;

  /** The two outputs of a {@link Step.Emitting}. */
  public record Branches<MainT, SideT>(PCollection<MainT> main, PCollection<SideT> side) {}

  @SuppressWarnings("unchecked") // Each caller pairs a source with steps of its type.
  private Flow(Feed feed, String name, Step<?, ? extends List<?>> steps, Coder<T> coder) {
    this.feed = feed;
    this.name = name;
    this.steps = (Step<Object, List<T>>) steps;
    this.coder = coder;
  }

  /** Drops the collection's windows and trigger, so that a later group comes once, and whole. */
  public static <T> Flow<T> of(PCollection<T> elements) {
    return new Flow<>(Feed.of(elements, false), "", NO_STEPS, elements.getCoder());
  }

  /** The same for elements that will {@link #leave} with a timestamp, and must not be late then. */
  public static <T> Flow<T> timed(PCollection<T> elements) {
    return new Flow<>(Feed.of(elements, true), "", NO_STEPS, elements.getCoder());
  }

  /** A {@link #timed} flow of values that {@code keep} has made of each element and its stamp. */
  public static <GivenT, T> Flow<T> enter(
      PCollection<GivenT> elements, SerializableBiFunction<GivenT, Stamp, T> keep, Class<T> type) {
    Step<KV<GivenT, Stamp>, List<T>> each =
        (pair, run) -> List.of(keep.apply(pair.getKey(), pair.getValue()));
    Feed stamped = new Feed(elements, null, EventTime.of(elements), true, Fusion.NONE);
    return new Flow<>(stamped, "", each, OwnCoder.of(type));
  }

  /** One element, for a step that starts a pipeline. */
  public static Flow<byte[]> start(Pipeline pipeline) {
    return of(pipeline.apply(Impulse.create()));
  }

  /**
   * Leaves out the shuffles that follow, and has each step deal its elements out among threads of
   * its own. That takes a flow with one source element, in one process that keeps its {@link
   * RunScope} open. There the direct runner's shuffles would only copy the elements, and its idle
   * threads would spin.
   */
  public Flow<T> fused(int threads) {
    Feed fused =
        new Feed(feed.source(), feed.view(), feed.entrance(), feed.timed(), new Fusion(threads));
    return new Flow<>(fused, name, steps, coder);
  }

  /**
   * In a fused flow, lets a plan remake the list of all elements for so many threads, which take
   * them in its order. A runner's workers keep no order, so any other flow stays as it is.
   */
  public Flow<T> scheduled(SerializableBiFunction<List<T>, Integer, List<T>> plan) {
    Step<Object, List<T>> all = steps;
    int threads = feed.fusion().threads();
    Step<Object, List<T>> planned = (one, run) -> plan.apply(all.apply(one, run), threads);
    return isFused() ? new Flow<>(feed, name, planned, coder) : this;
  }

  /** Lets several flows go on from here, with none repeating the steps so far. */
  public Flow<T> shared() {
    return isFused()
        ? new Flow<>(feed, name, Fusion.once(steps), coder)
        : next(toCollection(), NO_STEPS, coder);
  }

  private boolean isFused() {
    return feed.fusion().skipsShuffles();
  }

  public boolean isBounded() {
    return feed.isBounded();
  }

  /** Whether the workers are threads of this process. */
  public boolean isDirect() {
    return RunnerKind.isDirect(feed.source().getPipeline().getOptions());
  }

  /** Loads what Beam generates for the steps, which takes a while. */
  public static void warmUp() {
    DoFnInvokers.invokerFor(new StepsFn<>(null, null, NO_STEPS, (one, run, side) -> one, null));
  }

  /** Adds a step that gives one of casebeam's own values for each element. */
  public <NextT> Flow<NextT> then(String next, Step<T, NextT> step, Class<NextT> type) {
    return then(next, step, OwnCoder.of(type));
  }

  public <NextT> Flow<NextT> then(String next, Step<T, NextT> step, Coder<NextT> nextCoder) {
    return thenEach(next, (element, run) -> List.of(step.apply(element, run)), nextCoder);
  }

  /** The same for a step that gives any number of them. */
  public <NextT> Flow<NextT> thenEach(String next, Step<T, List<NextT>> step, Class<NextT> type) {
    return thenEach(next, step, OwnCoder.of(type));
  }

  private <NextT> Flow<NextT> thenEach(
      String next, Step<T, List<NextT>> step, Coder<NextT> nextCoder) {
    Step<Object, List<T>> first = steps;
    Fusion fusion = feed.fusion();
    Step<Object, List<NextT>> both =
        (element, run) -> fusion.applyToEach(step, first.apply(element, run), run);
    return new Flow<>(feed, nameWith(next), both, nextCoder);
  }

  private String nameWith(String next) {
    return name + (name.isEmpty() || next.isEmpty() ? "" : "And") + next;
  }

  /** A step that is too slight to be named. */
  public <NextT> Flow<NextT> map(SerializableFunction<T, NextT> function, Coder<NextT> next) {
    return then("", (element, run) -> function.apply(element), next);
  }

  /** Deals the elements out to all workers. Each has a key of its own. */
  public Flow<T> spread(String name, SerializableFunction<T, String> key) {
    return isFused() ? this : spread(name, keyed(name, keys().inTurn(key)));
  }

  /** The same, for a next step that emits much data for each element. */
  public Flow<T> spreadBulky(String name, SerializableFunction<T, String> key) {
    return isFused() ? this : spread(name, keyed(name, keys().bulky().inTurn(key)));
  }

  private Flow<T> spread(String name, PCollection<KV<String, T>> keyed) {
    if (!isBounded()) {
      Step<KV<String, T>, List<T>> value = (pair, run) -> List.of(pair.getValue());
      // Redistribute would keep a timer for each key on Flink, for as long as the job runs.
      return next(keyed.apply(name, Reshuffle.of()), value, coder);
    }
    Step<KV<String, Iterable<T>>, List<T>> each = (all, run) -> Streams.of(all.getValue()).toList();
    return next(keyed.apply(name, GroupByKey.create()), each, coder);
  }

  /** Gives one list for each key, of all elements that have it. The flow must be bounded. */
  public Flow<List<T>> group(String name, SerializableFunction<T, String> key) {
    return isFused()
        ? groupedInMemory(steps, key)
        : grouped(name, keyed(name, keys().hashed(key)), key);
  }

  /** The same for any flow. */
  public Flow<List<T>> group(String name, Grouping<T> grouping) {
    return isBounded()
        ? group(name, grouping.key())
        : gathered(name, keyed(name, keys().forState().hashed(grouping.key())), grouping);
  }

  /** Groups the bulky elements of this bounded flow and another. */
  public Flow<List<T>> groupWith(Flow<T> other, String name, SerializableFunction<T, String> key) {
    if (isFused() && feed.source().equals(other.feed.source())) {
      return groupedInMemory(Fusion.both(steps, other.steps), key);
    }
    return grouped(name, keyedWith(other, name, key), key);
  }

  /** The same for any two flows. */
  public Flow<List<T>> groupWith(Flow<T> other, String name, Grouping<T> grouping) {
    return isBounded() && other.isBounded()
        ? groupWith(other, name, grouping.key())
        : gathered(name, keyedWith(other, name, grouping.key()), grouping);
  }

  /** Gives one list of all elements, unless there are none. */
  public Flow<List<T>> gather(String name) {
    return group(name, element -> "");
  }

  /**
   * Gives one list of all elements of a bounded flow once they are there. It comes as a side input,
   * with no shuffle, and has the earliest timestamp.
   */
  @SuppressWarnings("unchecked") // Without steps, the source has the elements.
  public Flow<List<T>> await(String name) {
    boolean ready = NO_STEPS.equals(steps) && feed.isGlobal();
    PCollection<T> elements = ready ? (PCollection<T>) feed.source() : toCollection("To" + name);
    Step<Iterable<T>, List<List<T>>> toList = (all, run) -> List.of(Streams.of(all).toList());
    PCollection<byte[]> start = elements.getPipeline().apply("Await" + name, Impulse.create());
    PCollectionView<?> all = elements.apply(name, View.asIterable());
    return new Flow<>(
        new Feed(start, all, null, feed.timed(), Fusion.NONE), "", toList, ListCoder.of(coder));
  }

  /** Gives lists of whole groups: all at once if the flow is bounded, and otherwise one by one. */
  public Flow<List<T>> await(String name, Grouping<T> grouping) {
    return isBounded() ? await(name) : group(name, grouping);
  }

  /** Passes the elements through {@code names}. */
  public Flow<T> exclusive(String name, ExclusiveFn<T> names) {
    PCollection<KV<String, T>> keyed =
        keyed(name, ShuffleKeys.FOR_LASTING_STATE.hashed(names.name));
    return next(keyed.apply(name, ParDo.of(names)).setCoder(coder), NO_STEPS, coder);
  }

  /** Also applies {@code step} to each element, but only once a checkpoint has passed it. */
  public Flow<T> afterCheckpoint(String name, Step<T, ?> step) {
    PCollection<T> passed = toCollection().apply(name, ParDo.of(new AfterCheckpointFn<>(step)));
    return next(passed.setCoder(coder), NO_STEPS, coder);
  }

  private Flow<List<T>> grouped(
      String name, PCollection<KV<String, T>> keyed, SerializableFunction<T, String> key) {
    Step<KV<String, Iterable<T>>, List<List<T>>> each =
        (all, run) -> groups(all.getValue(), key::apply);
    return next(keyed.apply(name, GroupByKey.create()), each, ListCoder.of(coder));
  }

  private Flow<List<T>> gathered(
      String name, PCollection<KV<String, T>> keyed, Grouping<T> grouping) {
    PCollection<List<T>> groups = keyed.apply(name, ParDo.of(new GatherFn<>(grouping, coder)));
    return next(groups.setCoder(ListCoder.of(coder)), NO_STEPS, ListCoder.of(coder));
  }

  private Flow<List<T>> groupedInMemory(
      Step<Object, List<T>> all, SerializableFunction<T, String> key) {
    Step<Object, List<List<T>>> each = (one, run) -> groups(all.apply(one, run), key::apply);
    return new Flow<>(feed, name, each, ListCoder.of(coder));
  }

  private <NextT> Flow<NextT> next(
      PCollection<?> source, Step<?, ? extends List<?>> first, Coder<NextT> nextCoder) {
    return new Flow<>(Feed.of(source, feed.timed()), "", first, nextCoder);
  }

  private ShuffleKeys keys() {
    return ShuffleKeys.of(feed.source().getPipeline());
  }

  private PCollection<KV<String, T>> keyed(String name, SerializableFunction<T, String> key) {
    return map(each -> KV.of(key.apply(each), each), KvCoder.of(StringUtf8Coder.of(), coder))
        .toCollection("Key" + name);
  }

  private PCollection<KV<String, T>> keyedWith(
      Flow<T> other, String name, SerializableFunction<T, String> key) {
    SerializableFunction<T, String> hashed = keys().bulky().hashed(key);
    return PCollectionList.of(keyed(name, hashed))
        .and(other.keyed("Others" + name, hashed))
        .apply("Flatten" + name, Flatten.pCollections());
  }

  /** Applies the steps. */
  public PCollection<T> toCollection() {
    return toCollection("Convert");
  }

  private PCollection<T> toCollection(String ifUnnamed) {
    Step.Emitting<T, T, Void> same = (element, run, none) -> element;
    return feed.applyAlone(name.isEmpty() ? ifUnnamed : name, steps, same, null).setCoder(coder);
  }

  /** Applies the steps, and gives their elements to a user's pipeline in its own types. */
  public <UserT> PCollection<UserT> leave(
      EventTime.Departure<T> exit, SerializableFunction<T, UserT> convert, Coder<UserT> userCoder) {
    Step.Emitting<T, UserT, Void> last = (element, run, none) -> convert.apply(element);
    return feed.applyAlone(name.isEmpty() ? "Leave" : name, steps, last, exit).setCoder(userCoder);
  }

  /** The same, with a last step that may emit any number of a user's elements on the side. */
  public <MainT, SideT> Branches<MainT, SideT> emit(
      String next,
      EventTime.Departure<T> exit,
      Step.Emitting<T, MainT, SideT> last,
      Class<MainT> type,
      Coder<SideT> sideCoder) {
    Branches<MainT, SideT> both = feed.apply(nameWith(next), steps, last, exit);
    return new Branches<>(both.main().setCoder(OwnCoder.of(type)), both.side().setCoder(sideCoder));
  }

  /** One list for each key. */
  public static <T> List<List<T>> groups(Iterable<T> all, Function<T, String> key) {
    return List.copyOf(Streams.of(all).collect(Collectors.groupingBy(key)).values());
  }

  /** Undoes what a shuffle may do: it gives elements in any order, and after a retry twice. */
  public static <T> List<T> inOrder(List<T> shuffled, ToIntFunction<T> index) {
    SortedMap<Integer, T> byIndex = new TreeMap<>();
    shuffled.forEach(element -> byIndex.put(index.applyAsInt(element), element));
    return List.copyOf(byIndex.values());
  }
}
