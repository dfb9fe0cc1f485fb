package dev.casebeam.internal.storage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void keepsTheOrderOfAnyNumberOfItems() throws IOException {
    assertThat(Parallel.map(ITEMS, item -> item), is(ITEMS));
    assertThat(Parallel.map(List.<Integer>of(), item -> item), is(empty()));
  }

  @Test
  void throwsTheFailureOfTheEarliestItem() {
    IOException thrown =
        assertThrows(IOException.class, () -> Parallel.map(ITEMS, ParallelTest::failFrom500));

    assertThat(thrown.getMessage(), is("500"));
  }

  private static int failFrom500(int item) throws IOException {
    if (item >= 500) {
      throw new IOException(String.valueOf(item));
    }
    return item;
  }
}
