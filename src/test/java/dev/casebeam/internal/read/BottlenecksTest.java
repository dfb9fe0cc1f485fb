package dev.casebeam.internal.read;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.startsWith;

import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.testing.Setup;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BottlenecksTest {
  private static final long GIGABYTE = 1_000_000_000;

  @TempDir Path folder;

  @Test
  void namesOnlyLargeInputsThatCannotBeSplit() throws IOException {
    List<Input> inputs =
        List.of(
            sparse("large.gz", "1f8b", GIGABYTE + 1),
            sparse("small.gz", "1f8b", GIGABYTE),
            sparse("plain", "3120", 2 * GIGABYTE),
            sparse("marked", "efbbbf", 2 * GIGABYTE),
            sparse("wide", "fffe", 2 * GIGABYTE));

    assertThat(
        Inspection.bottlenecks(inputs, new LocalStore()),
        contains(
            startsWith("large.gz (1.0 GB) is a gzip archive, so one worker must decode all"),
            startsWith("wide (2.0 GB) is UTF-16 text, ")));
  }

  private Input sparse(String name, String headInHex, long size) throws IOException {
    String path = folder.resolve(name).toString();
    try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
      file.write(HexFormat.of().parseHex(headInHex));
      file.setLength(size);
    }
    return new Input(
        0,
        name,
        path,
        Setup.DEFAULT.of("dj"),
        Destination.NOWHERE,
        WorkFolder.in(folder.toString(), false));
  }
}
