package dev.casebeam.internal.steps;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Undoes what a shuffle may do: it gives elements in any order, and after a retry twice. */
public final class Order {
  private Order() {}

  /** One element for each index, in ascending order. */
  public static <T> List<T> restore(List<T> shuffled, ToIntFunction<T> index) {
    SortedMap<Integer, T> byIndex = new TreeMap<>();
    shuffled.forEach(element -> byIndex.put(index.applyAsInt(element), element));
    return List.copyOf(byIndex.values());
  }
}
