package dev.casebeam.internal.verify.find;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs files whose {@link DataName}s agree. Many such names could be anything, like {@code
 * out.txt} or {@code notes1}: one of those stands alone only if a whole pair is named the same way.
 */
final class UsualNaming implements Naming {
  private record Half(DataFile file, DataName name, boolean isInput) {
    Half bySide() {
      return new Half(file, name, name.isOnInputSide());
    }
  }

  @Override
  public boolean allows(DataFile file) {
    return DataName.of(file, true) != null;
  }

  @Override
  public boolean claims(DataFile file) {
    DataName name = DataName.of(file, false);
    return name != null && !name.isPlain();
  }

  @Override
  public List<Pair> pairs(Collection<DataFile> files, boolean guess) {
    Map<String, List<Half>> tests = new LinkedHashMap<>();
    Set<String> fellows = sidesWithFellows(files);
    for (DataFile file : files) {
      DataName loose = DataName.of(file, true);
      DataName name =
          loose == null || fellows.contains(loose.sidesKey()) ? loose : DataName.of(file, false);
      if (name != null) {
        tests
            .computeIfAbsent(name.key(), key -> new ArrayList<>())
            .add(new Half(file, name, name.isInput()));
      }
    }
    List<Pair> pairs = new ArrayList<>();
    List<Half> alone = new ArrayList<>();
    // How whole pairs name their expected file, by the style of either half.
    Map<String, DataName> models = new HashMap<>();
    for (List<Half> namesakes : tests.values()) {
      List<Half> halves = settled(namesakes);
      for (Half half : halves) {
        Half partner = half.isInput() ? partner(half.name(), halves) : null;
        if (partner != null) {
          pairs.add(new Pair(Pair.Kind.WHOLE, half.file(), partner.file()));
          Stream.of(
                  half.name().style(),
                  half.name().style() + half.name().above(),
                  partner.name().style())
              .forEach(style -> models.putIfAbsent(style, partner.name()));
        } else if (half.isInput() || halves.stream().noneMatch(Half::isInput)) {
          alone.add(half);
        }
      }
    }
    for (Half half : alone) {
      DataName name = half.name();
      DataName model = models.getOrDefault(name.style() + name.above(), models.get(name.style()));
      if (model != null || name.isCertain() || (guess && half.isInput())) {
        pairs.add(halfPair(half, model));
      }
    }
    return pairs;
  }

  @Override
  public String example() {
    return "x.in and x.ans, or as --input and --expected say";
  }

  /** A folder such as plug-in is a side only beside a plug-out. */
  private static Set<String> sidesWithFellows(Collection<DataFile> files) {
    Set<String> inputs = new HashSet<>();
    Set<String> answers = new HashSet<>();
    for (DataFile file : files) {
      DataName name = DataName.of(file, true);
      if (name != null && !name.side().isEmpty()) {
        (name.isOnInputSide() ? inputs : answers).add(name.sidesKey());
      }
    }
    inputs.retainAll(answers);
    return inputs;
  }

  /** Where words do not tell namesakes apart, their folders may; and 1.txt yields to 1.in. */
  private static List<Half> settled(List<Half> namesakes) {
    if (areAlike(namesakes)) {
      List<Half> bySide = namesakes.stream().map(Half::bySide).toList();
      if (!areAlike(bySide)) {
        return bySide;
      }
    }
    boolean worded = namesakes.stream().anyMatch(half -> half.isInput() && !half.name().isPlain());
    return namesakes.stream()
        .filter(half -> !(worded && half.isInput() && half.name().isPlain()))
        .toList();
  }

  private static boolean areAlike(List<Half> halves) {
    return halves.stream().map(Half::isInput).distinct().count() == 1;
  }

  /** A program's output may lie beside the answers, so x.ans goes before x.out. */
  private static @Nullable Half partner(DataName input, List<Half> namesakes) {
    List<DataName> rivals = namesakes.stream().filter(Half::isInput).map(Half::name).toList();
    Predicate<DataName> isNearest =
        other ->
            rivals.stream().noneMatch(rival -> distance(rival, other) < distance(input, other));
    return namesakes.stream()
        .filter(other -> !other.isInput() && isNearest.test(other.name()))
        .min(
            Comparator.comparing((Half other) -> !other.name().word().matches("(?i)a.*|expected.*"))
                .thenComparing(other -> other.file().address()))
        .orElse(null);
  }

  /**
   * Decides whose an expected file is where inputs share a key, as a.in and A.in do, or in.txt and
   * input.txt.
   */
  private static int distance(DataName input, DataName expected) {
    boolean sameLength =
        input.word().length() > "inp".length() == expected.word().length() > "out".length();
    return (input.stem().equals(expected.stem()) ? 0 : 4)
        + (input.side().equals(expected.side()) ? 0 : 2)
        + (sameLength && input.ending().equals(expected.ending()) ? 0 : 1);
  }

  private static Pair halfPair(Half half, @Nullable DataName model) {
    DataFile file = half.file();
    if (!half.isInput()) {
      return new Pair(Pair.Kind.NO_INPUT, file, file);
    }
    DataName expected =
        model == null
            ? half.name().usualPartner()
            : half.name().partner(model.side(), model.word(), model.ending());
    return new Pair(Pair.Kind.NO_EXPECTED, file, file.missing(expected.address()));
  }
}
