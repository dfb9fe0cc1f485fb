package dev.casebeam.internal.storage;

import java.io.IOException;
import java.util.List;

/** A store without real folders, which finds files by how their names start. */
public interface ObjectStore extends Store {
  /** The files whose paths start with a prefix; with {@code deep}, also past its folder. */
  List<String> list(String prefix, boolean deep) throws IOException;

  @Override
  default List<String> startingWith(String prefix) throws IOException {
    return list(prefix, false);
  }

  /** A bucket gives the same inputs as a disk. */
  @Override
  default List<String> match(String pattern) throws IOException {
    int name = pattern.indexOf('/', pattern.indexOf("://") + "://".length()) + 1;
    String prefix =
        pattern.substring(0, name) + pattern.substring(name).split("[*?\\[{\\\\]", 2)[0];
    int start = Locations.folderOf(prefix).length();
    Glob glob = new Glob(pattern.substring(start));
    // A name with a final slash is how a console marks a folder.
    return list(prefix, glob.maxDepth > 1).stream()
        .filter(file -> !file.endsWith("/") && glob.matches(file.substring(start)))
        .toList();
  }
}
