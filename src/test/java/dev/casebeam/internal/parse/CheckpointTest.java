package dev.casebeam.internal.parse;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.casebeam.internal.steps.RecordAccess;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  @Test
  void everyComponentCountsInAComparison() {
    Checkpoint start = Checkpoint.start(3);

    assertThat(Checkpoint.start(3), is(start));
    assertThat(Checkpoint.start(3).hashCode(), is(start.hashCode()));
    for (Object other : withOneChange(start)) {
      assertThat(other, not(start));
    }
  }

  /** Copies of a value, one for each number, flag and list in it. */
  private static List<Object> withOneChange(Object value) {
    if (value instanceof Boolean flag) {
      return List.of(!flag);
    } else if (value instanceof Integer number) {
      return List.of(number + 1);
    } else if (value instanceof Long number) {
      return List.of(number + 1);
    } else if (value instanceof List<?> list) {
      return list.isEmpty()
          ? List.of(List.of(1L))
          : withOneChange(list.get(0)).stream().<Object>map(List::of).toList();
    }
    return changesOf(value, value.getClass());
  }

  private static <T> List<Object> changesOf(Object record, Class<T> type) {
    RecordAccess<T> access = new RecordAccess<>(type);
    Object[] components = access.componentsOf(type.cast(record));
    List<Object> copies = new ArrayList<>();
    for (int i = 0; i < components.length; i++) {
      for (Object changed : withOneChange(components[i])) {
        Object[] copy = components.clone();
        copy[i] = changed;
        copies.add(access.make(copy));
      }
    }
    return copies;
  }
}
