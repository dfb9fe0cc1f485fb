package dev.casebeam.internal.read;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.storage.BgzipIndex;
import dev.casebeam.internal.storage.Parallel;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.text.DecodedText;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.TextSource.Packing;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks at how an input is saved, and decides where its text comes from and how it is cut. */
public final class Inspection {
  /** A few seconds of work for a remote worker, beside which its requests cost little. */
  public static final long USUAL_SPLIT_SIZE = 64 << 20;

  /** Enough pieces that a core which finishes early waits for only a small share of the run. */
  private static final int PIECES_PER_CORE = 32;

  private static final int ASSUMED_CLUSTER_CORES = 32;

  /** Smaller pieces would seldom repay the start of a process. */
  private static final long MIN_PIECE_SIZE = 16 << 10;

  private static final long GIGABYTE = 1_000_000_000;

  private Inspection() {}

  public static InputText of(Input input, Store store) throws IOException {
    return of(List.of(PackedRange.whole(input)), store);
  }

  /** The same, from all ranges of one input, which workers may have indexed. */
  static InputText of(List<PackedRange> packed, Store store) throws IOException {
    Input input = packed.get(0).input();
    Store.Status status = status(input, store);
    try (DecodedText saved = DecodedText.of(store.read(input.file()))) {
      InputText text = InputText.stream(input, status, saved.mark());
      int start = saved.mark().textStart();
      if (status.seekable() && !saved.isDecoded()) {
        Origin plain = new Origin.Stored(input.file(), Packing.NONE);
        return upToEarlyFault(text.with(ranges(input, start, status.size()), plain), store);
      }
      BgzipIndex index =
          status.seekable() && saved.isBgzip() ? PackedRange.indexOf(packed, status, store) : null;
      if (index != null) {
        Origin members = new Origin.Members(index.members(), index.doubt());
        return upToEarlyFault(
            text.with(ranges(input, start, index.end().textOffset()), members), store);
      }
      return text.with(text.ranges(), new Origin.Stream(splitSize(input)));
    }
  }

  public static Store.Status status(Input input, Store store) throws IOException {
    Store.Status status = Pipes.has(input.file()) ? Pipes.STATUS : store.status(input.file());
    if (status == null) {
      throw new NoSuchFileException(input.file());
    }
    return status;
  }

  /** A large file that is wrong from its start is not worth a survey. */
  private static InputText upToEarlyFault(InputText text, Store store) throws IOException {
    Ranges all = text.ranges();
    if (all.count() == 1 || all.textEnd() <= DryRun.START_BYTES) {
      return text;
    }
    try (TextSource source = text.open(store)) {
      DryRun trial = new DryRun(text, source, OutputStream.nullOutputStream());
      return trial.decidesAtOnce()
          ? text.with(Ranges.of(all.textStart(), trial.end(), all.size()), text.origin())
          : text;
    }
  }

  /**
   * Cuts a text. A user's program may be slow on few bytes, so its ranges follow the text's size.
   */
  static Ranges ranges(Input input, long start, long end) {
    long size = splitSize(input);
    if (input.hasProgram() && input.settings().splitSize() == Settings.AUTOMATIC) {
      long cores =
          input.settings().oneProcess()
              ? Runtime.getRuntime().availableProcessors()
              : ASSUMED_CLUSTER_CORES;
      size =
          Math.min(size, Math.max((end - start) / (cores * PIECES_PER_CORE) + 1, MIN_PIECE_SIZE));
    }
    return Ranges.of(start, end, size);
  }

  /** The largest long where the threads of this process will divide the file by themselves. */
  public static long splitSize(Input input) {
    if (input.settings().splitSize() != Settings.AUTOMATIC) {
      return input.settings().splitSize();
    }
    return input.canBeWrittenInPlace() ? Long.MAX_VALUE : USUAL_SPLIT_SIZE;
  }

  /**
   * A warning, in input order, for each input over 1 GB that one worker must read through while the
   * rest of a cluster waits.
   */
  public static List<String> bottlenecks(List<Input> inputs, Store store) throws IOException {
    List<@Nullable String> warnings = Parallel.map(inputs, input -> bottleneck(input, store));
    return warnings.stream().filter(Objects::nonNull).toList();
  }

  private static @Nullable String bottleneck(Input input, Store store) {
    try {
      Store.Status status = status(input, store);
      String form = status.size() <= GIGABYTE ? null : unsplittableForm(input, status, store);
      String size = String.format(Locale.ROOT, "%.1f GB", (double) status.size() / GIGABYTE);
      return form == null
          ? null
          : (Quote.escape(input.name()) + " (" + size + ") is " + form)
              + ", so one worker must decode all of it before the others can help;"
              + " store it as plain text, with bgzip, or as many smaller files";
    } catch (IOException forTheJobToReport) {
      return null;
    }
  }

  private static @Nullable String unsplittableForm(Input input, Store.Status status, Store store)
      throws IOException {
    if (!status.seekable()) {
      return "stored in a form that cannot be read by range";
    }
    try (DecodedText text = DecodedText.of(store.read(input.file()))) {
      return !text.isDecoded() || text.isBgzip() ? null : text.encoding().description();
    }
  }
}
