package dev.casebeam.internal.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.apache.commons.lang3.stream.Streams;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A collection, with the {@link Step}s that are yet to be applied to it. All steps between two
 * shuffles become one {@link ParDo}, which keeps the graph small enough to read.
 *
 * <p>Every shuffle is a {@link GroupByKey}: unlike {@code Redistribute}, it is a barrier on every
 * runner, so no step before it is retried once a step after it has begun.
 */
public final class Flow<T> {
  /**
   * The direct runner makes a bundle for each key, and copies a later group once for each bundle
   * that adds to it. So there it gets only enough keys to even out the cores' loads.
   */
  private static final int DIRECT_KEYS = 2 * Runtime.getRuntime().availableProcessors();

  /** It also holds three copies of all that a bundle emits, so bulky data gets smaller bundles. */
  private static final int BULKY_KEYS = 4 * DIRECT_KEYS;

  private final PCollection<?> source;

  /** If there is one, the steps take it in the place of the source's element. */
  private final @Nullable PCollectionView<?> view;

  /** Of the steps, in a runner's graph; empty while there are none to name. */
  private final String name;

  private final Step<Object, List<T>> steps;
  private final Coder<T> coder;
  private final boolean fused;

  /** The two outputs of a {@link Step.Emitting}. */
  public record Branches<MainT, SideT>(PCollection<MainT> main, PCollection<SideT> side) {}

  @SuppressWarnings("unchecked") // Each caller pairs a source with steps of its type.
  private Flow(
      PCollection<?> source,
      @Nullable PCollectionView<?> view,
      String name,
      Step<?, List<T>> steps,
      Coder<T> coder,
      boolean fused) {
    this.source = source;
    this.view = view;
    this.name = name;
    this.steps = (Step<Object, List<T>>) steps;
    this.coder = coder;
    this.fused = fused;
  }

  /** Drops the collection's windows and trigger, so that a later group comes once, and whole. */
  public static <T> Flow<T> of(PCollection<T> elements) {
    Window<T> oneWindow =
        Window.<T>into(new GlobalWindows())
            .triggering(DefaultTrigger.of())
            .withAllowedLateness(Duration.ZERO)
            .discardingFiredPanes();
    boolean isOne = elements.getWindowingStrategy().equals(WindowingStrategy.globalDefault());
    PCollection<T> global = isOne ? elements : elements.apply("OneWindow", oneWindow);
    return from(global, (T each, RunScope run) -> List.of(each), global.getCoder());
  }

  private static <T> Flow<T> from(PCollection<?> source, Step<?, List<T>> steps, Coder<T> coder) {
    return new Flow<>(source, null, "", steps, coder, false);
  }

  /**
   * Leaves out the shuffles that follow, where there is only {@code one} source element and one
   * worker. They would deal nothing out, and setting them up takes an eighth of a small run.
   */
  public Flow<T> fusedIf(boolean one) {
    return new Flow<>(source, view, name, steps, coder, one);
  }

  /** One element, for a step that starts a pipeline. */
  public static Flow<byte[]> start(Pipeline pipeline) {
    return of(pipeline.apply(Impulse.create()));
  }

  /** Gives one list of all elements once they are there, as a side input, with no shuffle. */
  public static <T> Flow<List<T>> await(String name, PCollection<T> elements) {
    Step<Iterable<T>, List<List<T>>> toList = (all, run) -> List.of(Streams.of(all).toList());
    PCollection<byte[]> start = elements.getPipeline().apply("Await" + name, Impulse.create());
    PCollectionView<?> all = elements.apply(name, View.asIterable());
    return new Flow<>(start, all, "", toList, ListCoder.of(elements.getCoder()), false);
  }

  /** Loads what Beam generates for the steps, which takes a while. */
  public static void warmUp() {
    DoFnInvokers.invokerFor(new StepsFn<>((one, run) -> List.of(), (one, run, side) -> one, null));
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
    Step<Object, List<NextT>> both =
        (element, run) -> {
          List<NextT> outputs = new ArrayList<>();
          for (T between : first.apply(element, run)) {
            outputs.addAll(step.apply(between, run));
          }
          return outputs;
        };
    return new Flow<>(source, view, nameWith(next), both, nextCoder, fused);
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
    return spread(name, key, DIRECT_KEYS);
  }

  /** The same, for a next step that emits much data for each element. */
  public Flow<T> spreadBulky(String name, SerializableFunction<T, String> key) {
    return spread(name, key, BULKY_KEYS);
  }

  private Flow<T> spread(String name, SerializableFunction<T, String> key, int directKeys) {
    if (fused) {
      return this;
    }
    AtomicInteger dealt = new AtomicInteger();
    PCollection<KV<String, T>> keyed =
        keyed(name, isDirect() ? element -> "" + dealt.getAndIncrement() % directKeys : key);
    Step<KV<String, Iterable<T>>, List<T>> each = (all, run) -> Streams.of(all.getValue()).toList();
    return from(keyed.apply(name, GroupByKey.create()), each, coder);
  }

  /** Gives one list for each key, of all elements that have it. */
  public Flow<List<T>> group(String name, SerializableFunction<T, String> key) {
    return fused
        ? groupedInMemory(steps, key)
        : grouped(name, keyed(name, hashed(key, DIRECT_KEYS)), key);
  }

  /** The same for bulky elements, of this flow and another. */
  public Flow<List<T>> groupWith(Flow<T> other, String name, SerializableFunction<T, String> key) {
    if (fused && source.equals(other.source)) {
      Step<Object, List<T>> own = steps;
      Step<Object, List<T>> others = other.steps;
      return groupedInMemory(
          (one, run) -> {
            List<T> all = new ArrayList<>(own.apply(one, run));
            all.addAll(others.apply(one, run));
            return all;
          },
          key);
    }
    PCollectionList<KV<String, T>> both =
        PCollectionList.of(keyed(name, hashed(key, BULKY_KEYS)))
            .and(other.keyed("Others" + name, hashed(key, BULKY_KEYS)));
    return grouped(name, both.apply("Flatten" + name, Flatten.pCollections()), key);
  }

  /** Gives one list of all elements, unless there are none. */
  public Flow<List<T>> gather(String name) {
    return group(name, element -> "");
  }

  private Flow<List<T>> grouped(
      String name, PCollection<KV<String, T>> keyed, SerializableFunction<T, String> key) {
    Step<KV<String, Iterable<T>>, List<List<T>>> each =
        (all, run) -> groups(all.getValue(), key::apply);
    return from(keyed.apply(name, GroupByKey.create()), each, ListCoder.of(coder));
  }

  private Flow<List<T>> groupedInMemory(
      Step<Object, List<T>> all, SerializableFunction<T, String> key) {
    Step<Object, List<List<T>>> each = (one, run) -> groups(all.apply(one, run), key::apply);
    return new Flow<>(source, view, name, each, ListCoder.of(coder), true);
  }

  private SerializableFunction<T, String> hashed(SerializableFunction<T, String> key, int count) {
    return isDirect() ? element -> "" + Math.floorMod(key.apply(element).hashCode(), count) : key;
  }

  private boolean isDirect() {
    return RunnerKind.isDirect(source.getPipeline().getOptions());
  }

  private PCollection<KV<String, T>> keyed(String name, SerializableFunction<T, String> key) {
    return map(each -> KV.of(key.apply(each), each), KvCoder.of(StringUtf8Coder.of(), coder))
        .toCollection("Key" + name);
  }

  /** Applies the steps. */
  public PCollection<T> toCollection() {
    return toCollection("Convert");
  }

  private PCollection<T> toCollection(String ifUnnamed) {
    StepsFn<T, T, Void> all = new StepsFn<>(steps, (element, run, none) -> element, view);
    return apply(name.isEmpty() ? ifUnnamed : name, all, TupleTagList.empty())
        .get(all.main)
        .setCoder(coder);
  }

  /** Applies the steps, with a last one that may emit any amount on the side. */
  public <MainT, SideT> Branches<MainT, SideT> emit(
      String next, Step.Emitting<T, MainT, SideT> last, Class<MainT> type, Coder<SideT> sideCoder) {
    StepsFn<T, MainT, SideT> all = new StepsFn<>(steps, last, view);
    PCollectionTuple both = apply(nameWith(next), all, TupleTagList.of(all.side));
    return new Branches<>(
        both.get(all.main).setCoder(OwnCoder.of(type)), both.get(all.side).setCoder(sideCoder));
  }

  private <MainT> PCollectionTuple apply(
      String named, StepsFn<T, MainT, ?> all, TupleTagList side) {
    List<? extends PCollectionView<?>> views = Stream.ofNullable(view).toList();
    return source.apply(named, ParDo.of(all).withSideInputs(views).withOutputTags(all.main, side));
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
