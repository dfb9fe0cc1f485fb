package dev.casebeam.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.casebeam.internal.cli.Cli;
import dev.casebeam.testing.Forms;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarInputTest {
  private static final String ANY_LINE =
      "levels: [{name: line, fields: {text: {type: string, rest: true}}}]";

  private static byte[] tar() throws IOException {
    ByteArrayOutputStream tar = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(tar)) {
      TarArchiveEntry entry = new TarArchiveEntry("a.log");
      entry.setSize(4);
      out.putArchiveEntry(entry);
      out.write("one\n".getBytes(UTF_8));
      out.closeArchiveEntry();
    }
    return tar.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "lines: {length: 80}\n"})
  void isAFaultEvenWhereEveryLineWouldFit(String lines, @TempDir Path folder) throws IOException {
    Path format = Files.writeString(folder.resolve("any.yaml"), lines + ANY_LINE);
    Path output = folder.resolve("rows.jsonl");

    for (byte[] bytes : List.of(tar(), Forms.GZIP.pack(tar()))) {
      Path input = Files.write(folder.resolve("in"), bytes);
      for (String split : List.of("-q", "--splitSize=100")) {
        Cli result = Cli.run("run", format, input, "-o", output, split);

        assertThat(result.err(), containsString(", found a tar archive"));
        assertThat(result.status(), is(1));
        assertThat(Files.exists(output), is(false));
      }
    }
  }
}
