package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.text.DecodedText;
import dev.casebeam.internal.text.Messages;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets the texts of declarations: users' files, and those that come with casebeam. */
public final class Declarations {
  static final int MAX_BYTES = 1 << 20;

  private static final String FOLDER = "dev/casebeam/formats/";
  private static final String ENDING = ".yaml";

  private Declarations() {}

  public static String inFile(String path) {
    try (InputStream in = Files.newInputStream(Path.of(path))) {
      return read(path, in);
    } catch (IOException e) {
      String reason = path.contains("://") ? "it must be a local file" : Messages.reason(e);
      throw new UsageException("cannot read the declaration " + path + ": " + reason);
    }
  }

  public static @Nullable String shipped(String name) {
    String resource = "/" + FOLDER + name + ENDING;
    try (InputStream in =
        name.matches("[-\\w]+") ? Declarations.class.getResourceAsStream(resource) : null) {
      return in == null ? null : read(name, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sorted. They lie in the jar, or the folder, that holds this class. */
  public static List<String> shippedNames() {
    try {
      Path home =
          Path.of(Declarations.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
          Stream<Path> files =
              Files.list(jar == null ? home.resolve(FOLDER) : jar.getPath(FOLDER))) {
        Stream<String> names = files.map(file -> file.getFileName().toString());
        return names.map(name -> name.replace(ENDING, "")).sorted().toList();
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot list the formats that come with casebeam", e);
    }
  }

  /** The text of a declaration as it was saved. A mistake names the file {@code name}. */
  public static String read(String name, InputStream in) throws IOException {
    DecodedText saved = DecodedText.of(in);
    byte[] bytes = saved.readNBytes(MAX_BYTES + 1);
    checkSize(name, bytes.length);
    int bad =
        Scan.indexOfBadUtf8(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length);
    String text =
        new String(bytes, 0, bad < 0 ? bytes.length : bad, UTF_8).replaceAll("\r\n?", "\n");
    if (bad >= 0 || saved.damage() != null) {
      String meant = saved.mark().charsetName();
      throw mistakeAfter(name, text, "this is not " + meant + "; save the declaration as UTF-8");
    }
    return text;
  }

  static void checkSize(String name, int bytes) {
    if (bytes > MAX_BYTES) {
      throw mistakeAfter(name, "", "a declaration may take 1 MiB, and this one takes more");
    }
  }

  /** A mistake at the place that follows the text {@code before}. */
  static UsageException mistakeAfter(String name, String before, String message) {
    long line = before.chars().filter(each -> each == '\n').count() + 1;
    int column = before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1;
    return new UsageException(name, new Diagnostic(line, column, message));
  }
}
