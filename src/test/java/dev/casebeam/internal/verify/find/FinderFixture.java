package dev.casebeam.internal.verify.find;

import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder to search, and what a {@link Finder} makes of it in a form that is short to expect. */
abstract class FinderFixture {
  static final int LIMIT = 10_000;

  @TempDir Path folder;
  @TempDir Path work;
  Store store = new LocalStore();
  Naming naming = Naming.USUAL;

  Found find(List<String> paths) throws IOException {
    return new Finder(store, new WorkFolder(work.toString()), LIMIT, naming).find(paths);
  }

  List<String> troubles(Object path) throws IOException {
    return find(List.of(path.toString())).pairs().stream()
        .map(pair -> pair.input().trouble())
        .map(trouble -> trouble == null ? null : trouble.reason())
        .toList();
  }

  String describe(String... paths) throws IOException {
    List<String> absolute = Stream.of(paths).map(path -> folder + "/" + path).toList();
    List<Pair> pairs = find(absolute).pairs();
    return String.join(" ", pairs.stream().map(FinderFixture::describe).toList())
        .replace(folder + "/", "");
  }

  private static String describe(Pair pair) {
    return pair.input().name()
        + switch (pair.kind()) {
          case WHOLE -> "=" + pair.expected().name();
          case NO_EXPECTED -> ">" + pair.expected().name();
          default -> ":" + pair.kind();
        };
  }
}
