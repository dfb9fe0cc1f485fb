package dev.casebeam.internal.write;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.read.Destination;
import dev.casebeam.internal.read.Input;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.testing.Setup;
import dev.casebeam.testing.Stages;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallFilesTest {
  private static final String GOOD = "1 1\na\n1\n0 0\n";

  @TempDir Path folder;
  private final List<String> calls = new ArrayList<>();
  private final Store local = new LocalStore();
  private final Stages stages =
      new Stages(
          (Store)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {Store.class},
                  (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return method.invoke(local, arguments);
                  }));

  @Test
  void batchesKeepEveryInputInOrder() throws IOException {
    Input input = input("x", GOOD, false);
    for (int count : new int[] {1, 255, 256, 257, 100_001}) {
      List<Input> inputs =
          IntStream.range(0, count).mapToObj(i -> input.failed("number " + i)).toList();

      assertThat(
          SmallFiles.Group.of(inputs).stream().flatMap(batch -> batch.left().stream()).toList(),
          is(inputs));
    }
  }

  @Test
  void leavesAFileWithLargeAnswersToTheLaterSteps() throws IOException {
    String title = "t".repeat(60_000);
    Input large = input("large", "1 100\n" + title + "\n" + "1 ".repeat(100) + "\n0 0\n", false);

    SmallFiles.Group after = finish(List.of(large, input("small", GOOD, false)));

    assertThat(after.left(), contains(large));
    assertThat(after.done(), hasSize(1));
    assertThat(Files.exists(folder.resolve("out/large.ans")), is(false));
    assertThat(Files.readString(folder.resolve("out/small.ans")), is("a\n\n"));
  }

  @Test
  void listsAFolderOfShardsOnceForAllItsOutputs() throws IOException {
    Files.createDirectory(folder.resolve("out"));
    List<Input> inputs = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      inputs.add(input(name, GOOD, true));
      Files.createFile(folder.resolve("out/" + name + ".ans-00001-of-00002"));
    }

    assertThat(finish(inputs).left(), empty());

    assertThat(Collections.frequency(calls, "startingWith"), is(1));
    assertThat(
        TestFiles.names(folder.resolve("out")),
        contains("a.ans-00000-of-00001", "b.ans-00000-of-00001", "c.ans-00000-of-00001"));
  }

  private SmallFiles.Group finish(List<Input> inputs) throws IOException {
    return SmallFiles.finish(new SmallFiles.Group(inputs, List.of()), false, stages.run());
  }

  private Input input(String name, String text, boolean sharded) throws IOException {
    return new Input(
        0,
        name,
        Files.writeString(folder.resolve(name), text).toString(),
        Setup.DEFAULT.of("dj"),
        Destination.of(folder + "/out/", sharded).forInput(name),
        new WorkFolder(folder + "/work"));
  }
}
