package dev.casebeam.internal.read;

import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.StoredText;
import dev.casebeam.internal.text.Bgzip.Member;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.function.IOFunction;

/**
 * An input, ready to be read.
 *
 * @param version the input's {@link Store.Status#version} when it was first read
 * @param ranges for a stream, one range of its saved size, since that of its text is not known
 */
public record InputText(Input input, String version, Ranges ranges, Mark mark, Origin origin) {
  private static final int PLACES_IN_RANGE = 16;

  /** Any file, to be decoded from its start by one reader. */
  public static InputText stream(Input input, Store.Status status, Mark mark) {
    long known = status.size() == Pipes.STATUS.size() ? 0 : status.size();
    Ranges one = Ranges.of(0, known, Long.MAX_VALUE);
    return new InputText(input, status.version(), one, mark, new Origin.Stream(Long.MAX_VALUE));
  }

  /** Stands for an input of which nothing is known. */
  public static InputText unread(Input input) {
    return stream(input, Pipes.STATUS, Mark.NONE);
  }

  /** Whether the text must be decoded from its start, wherever it is read. */
  public boolean isStream() {
    return origin instanceof Origin.Stream;
  }

  public TextSource open(Store store) {
    return origin.open(store, input.file(), ranges.textEnd());
  }

  /** A driver for this input's grammar and rules, over a text from {@link #open}. */
  public Driver driver(TextSource text) {
    return input
        .grammar()
        .driver(text, input.name(), mark, Rules.forSolving(input.settings().strictness()));
  }

  /** Cuts a text from {@link #open} into pieces for this input's program. */
  public PieceCutter cutter(TextSource text) {
    Rules rules = Rules.forSolving(input.settings().strictness());
    return input.grammar().cutter(text, mark, rules, input.program().level());
  }

  public Surveyor surveyor(TextSource text) {
    return new Surveyor(input.grammar().skimmer(text, mark), ranges);
  }

  <T> T skim(Store store, IOFunction<Surveyor, T> work) throws IOException {
    try (TextSource source = open(store)) {
      return work.apply(surveyor(source));
    }
  }

  public InputText of(Input other) {
    return new InputText(other, version, ranges, mark, origin);
  }

  InputText with(Ranges cut, Origin from) {
    return new InputText(input, version, cut, mark, from);
  }

  /** This text as one of its ranges carries it. */
  InputText ofRange(int index) {
    // A survey starts a byte early. The other places are for splits whose headers lie in the range.
    long first = Math.max(ranges.start(index) - 1, 0);
    long step = ranges.size() / PLACES_IN_RANGE;
    return with(
        ranges, origin.near(LongStream.range(0, PLACES_IN_RANGE).map(i -> first + i * step)));
  }

  /** The text that all its ranges make up. It has failed if one of them has. */
  public static InputText joined(List<InputText> ofRanges) {
    InputText text =
        ofRanges.stream()
            .filter(each -> each.input.failure() != null)
            .findAny()
            .orElse(ofRanges.get(0));
    if (!(text.origin instanceof Origin.Members some)) {
      return text;
    }
    List<Member> all =
        ofRanges.stream()
            .flatMap(each -> ((Origin.Members) each.origin).known().stream())
            .distinct()
            .sorted(Member.IN_ORDER)
            .toList();
    return text.with(text.ranges, new Origin.Members(all, some.doubt()));
  }

  /** This text as a split carries it. */
  public InputText from(Checkpoint start) {
    LongStream headers = start.openHeaders().stream().mapToLong(Checkpoint.Span::start);
    // A piece for a program repeats the lines at the top of the text.
    LongStream others = LongStream.of(start.offset(), input.hasProgram() ? 0 : start.offset());
    return with(ranges, origin.near(LongStream.concat(headers, others)));
  }

  public void checkUnchanged(Store store) throws IOException {
    if (Pipes.has(input.file())) {
      return;
    }
    Store.Status status = store.status(input.file());
    if (status == null || !status.version().equals(version)) {
      throw new StoredText.Changed(input.name());
    }
  }
}
