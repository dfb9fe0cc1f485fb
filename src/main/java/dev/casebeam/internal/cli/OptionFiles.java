package dev.casebeam.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.text.DecodedText;
import dev.casebeam.internal.text.Messages;
import dev.casebeam.internal.text.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts a file's words in the place of {@code @FILE}, by picocli's rules. Its own reader knows
 * neither byte-order marks nor UTF-16, and goes on after {@code --}.
 */
final class OptionFiles {
  private final List<String> expanded = new ArrayList<>();
  private final Set<File> open = new HashSet<>();
  private boolean literal;

  private OptionFiles() {}

  static List<String> expand(String... args) {
    OptionFiles files = new OptionFiles();
    List.of(args).forEach(files::add);
    return files.expanded;
  }

  private void add(String arg) {
    literal |= arg.equals("--");
    if (literal || !arg.startsWith("@")) {
      expanded.add(arg);
      return;
    }
    File file = new File(arg.substring(1));
    if (arg.startsWith("@@") || !file.exists()) {
      expanded.add(arg.replaceFirst("^@@", "@"));
    } else if (open.add(file)) {
      try (DecodedText text = DecodedText.of(Files.newInputStream(file.toPath()))) {
        addWords(new StreamTokenizer(new InputStreamReader(text, UTF_8)));
        if (text.damage() != null) {
          throw new IOException(text.damage());
        }
      } catch (IOException e) {
        throw new UsageException("cannot read options from " + arg + ": " + Messages.of(e));
      }
      open.remove(file);
    }
  }

  private void addWords(StreamTokenizer words) throws IOException {
    words.resetSyntax();
    words.wordChars(' ' + 1, 255);
    words.whitespaceChars(0, ' ');
    words.quoteChar('"');
    words.quoteChar('\'');
    words.commentChar('#');
    while (words.nextToken() != StreamTokenizer.TT_EOF) {
      add(words.sval);
    }
  }
}
