package dev.casebeam.beam;

import dev.casebeam.internal.parse.Problems;
import dev.casebeam.internal.steps.Block;
import dev.casebeam.internal.steps.Destination;
import dev.casebeam.internal.steps.Input;
import dev.casebeam.internal.steps.InputPlan;
import dev.casebeam.internal.steps.Progress;
import dev.casebeam.internal.steps.Range;
import dev.casebeam.internal.steps.Settings;
import dev.casebeam.internal.steps.Source;
import dev.casebeam.internal.steps.SurveyedRange;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.transforms.Counters;
import dev.casebeam.internal.transforms.JsonCoder;
import dev.casebeam.internal.transforms.Steps;
import dev.casebeam.problem.Problem;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.jspecify.annotations.Nullable;

/**
 * Parses block-structured files into keyed cases, without reading any large plain file on one
 * worker.
 *
 * <pre>{@code
 * pipeline
 *     .apply(Cases.read("dj", "in/*.in").withOutput("out/"))
 *     .apply(Solve.toParts())
 *     .apply(OrderedOutput.write());
 * }</pre>
 */
public final class Cases {
  private Cases() {}

  /** Reads files or patterns as the problem with this {@link Problem#name}. */
  public static Read<PBegin> read(String problem, String... patterns) {
    String name = Problems.named(problem).name();
    List<String> absolute = Stream.of(patterns).map(Locations::absolute).toList();
    return new Read<>(
        (begin, destination, tempFolder) ->
            Steps.each(
                "Match",
                begin.apply(Impulse.create()),
                JsonCoder.of(Input.class),
                (unused, out) ->
                    new InputPlan(name, absolute, Map.of(), destination, List.of())
                        .match(Locations.unique(tempFolder, Locations.TEMPORARY_PREFIX))
                        .forEach(out)));
  }

  /**
   * Reads the files that {@link FileIO#match} or {@link FileIO#matchAll} has found. The collection
   * must be bounded; its windows are dropped.
   */
  public static Read<PCollection<MatchResult.Metadata>> readMatches(String problem) {
    String name = Problems.named(problem).name();
    return new Read<>(
        (matches, destination, tempFolder) ->
            Steps.onAll(
                "Match",
                Steps.each(
                    "Name",
                    matches.apply(Window.into(new GlobalWindows())),
                    StringUtf8Coder.of(),
                    (match, out) -> out.accept(match.resourceId().toString())),
                JsonCoder.of(Input.class),
                (files, out) ->
                    new InputPlan(
                            name,
                            List.copyOf(new TreeSet<>(files)),
                            Map.of(),
                            destination,
                            List.of())
                        .match(Locations.unique(tempFolder, Locations.TEMPORARY_PREFIX))
                        .forEach(out)));
  }

  /** Reads inputs that already have their problems, destinations and work folders. */
  @Internal
  public static Read<PCollection<Input>> readInputs(Settings settings) {
    return new Read<>((inputs, destination, tempFolder) -> inputs, settings, null, false, null);
  }

  /** How one kind of {@link Read} finds its inputs. */
  private interface Finder<InputT> extends Serializable {
    PCollection<Input> find(InputT input, Destination destination, String tempFolder);
  }

  /** The transform behind {@link #read} and {@link #readMatches}. */
  public static final class Read<InputT extends PInput>
      extends PTransform<InputT, PCollection<KV<CaseKey, CaseBlock>>> {
    private static final long serialVersionUID = 1;

    private final Finder<InputT> finder;
    private final Settings settings;
    private final @Nullable String output;
    private final boolean sharded;
    private final @Nullable String tempFolder;

    private Read(Finder<InputT> finder) {
      this(finder, Settings.DEFAULT, null, false, null);
    }

    private Read(
        Finder<InputT> finder,
        Settings settings,
        @Nullable String output,
        boolean sharded,
        @Nullable String tempFolder) {
      super("Cases.Read");
      this.finder = finder;
      this.settings = settings;
      this.output = output;
      this.sharded = sharded;
      this.tempFolder = tempFolder;
    }

    /**
     * Says where {@link OrderedOutput} is to write: one input's file, or a folder with a final
     * slash, in which {@code x.in} gets {@code x.ans}. It is set here because parts are written
     * beside it.
     */
    public Read<InputT> withOutput(String output) {
      return new Read<>(finder, settings, output, false, tempFolder);
    }

    /** As {@link #withOutput}, but in files {@code OUTPUT-00000-of-000NN} that are not joined. */
    public Read<InputT> withShardedOutput(String output) {
      return new Read<>(finder, settings, output, true, tempFolder);
    }

    /** Sets where temporary files go without an output. The default is {@code --tempLocation}. */
    public Read<InputT> withTempFolder(String folder) {
      return new Read<>(finder, settings, output, sharded, folder);
    }

    /** Sets how many bytes a worker takes at a time. It never changes the result. */
    public Read<InputT> withSplitSize(long bytes) {
      if (bytes < 1) {
        throw new IllegalArgumentException("the split size must be 1 or more, but was " + bytes);
      }
      return with(new Settings(bytes, settings.strict(), settings.maxRejects()));
    }

    /** Makes a warning a fault. */
    public Read<InputT> withStrictWarnings() {
      return with(new Settings(settings.splitSize(), true, settings.maxRejects()));
    }

    /** Carries on past so many bad queries in each file; their answer is {@code !REJECTED}. */
    public Read<InputT> withMaxRejects(long count) {
      if (count < 0) {
        throw new IllegalArgumentException("maxRejects must be 0 or more, but was " + count);
      }
      return with(new Settings(settings.splitSize(), settings.strict(), count));
    }

    private Read<InputT> with(Settings changed) {
      return new Read<>(finder, changed, output, sharded, tempFolder);
    }

    @Override
    public PCollection<KV<CaseKey, CaseBlock>> expand(InputT input) {
      PipelineOptions options = input.getPipeline().getOptions();
      Destination destination =
          output == null ? Destination.NOWHERE : Destination.of(output, sharded);
      String folder =
          destination.published() ? Locations.folderOf(destination.path()) : tempFolder(options);
      return split(finder.find(input, destination, folder), settings, Steps.inProcess(options));
    }

    private String tempFolder(PipelineOptions options) {
      return Locations.temporaryFolder(tempFolder != null ? tempFolder : options.getTempLocation());
    }

    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      builder
          .addIfNotNull(DisplayData.item("output", output))
          .addIfNotDefault(DisplayData.item("splitSize", settings.splitSize()), Settings.AUTOMATIC)
          .add(DisplayData.item("strict", settings.strict()))
          .addIfNotDefault(
              DisplayData.item("maxRejects", settings.maxRejects()), Settings.NO_REJECTS);
    }
  }

  private static PCollection<KV<CaseKey, CaseBlock>> split(
      PCollection<Input> inputs, Settings settings, boolean inProcess) {
    PCollection<Range> ranges =
        Steps.inParallel(
            "Cut",
            inputs,
            JsonCoder.of(Range.class),
            (input, out) -> {
              Source source = Source.prepare(input, settings, inProcess);
              Progress.addFound(source.ranges().textEnd());
              Counters.INPUT_BYTES.add(source.ranges().textEnd());
              Counters.RANGES.add(source.ranges().count());
              Range.of(source).forEach(out);
            });
    PCollection<SurveyedRange> surveys =
        Steps.inEqualShares(
            "Survey",
            ranges,
            JsonCoder.of(SurveyedRange.class),
            (range, out) -> out.accept(range.survey()));
    return Steps.perKey(
        "Link",
        surveys,
        survey -> survey.source().input().key(),
        KvCoder.of(JsonCoder.of(CaseKey.class), JsonCoder.of(CaseBlock.class)),
        (file, out) -> {
          for (Block linked : SurveyedRange.link(file)) {
            CaseBlock block = new CaseBlock(linked);
            Counters.BLOCKS.add(1);
            out.accept(KV.of(block.key(), block));
          }
        });
  }
}
