package dev.casebeam.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.parse.Checkpoint;
import dev.casebeam.internal.parse.Piece;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.parse.ProblemException;
import dev.casebeam.internal.parse.SplitOutcome;
import dev.casebeam.internal.program.Renumbering.Numbers;
import dev.casebeam.internal.read.Split;
import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.Parallel;
import dev.casebeam.internal.text.TextSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs a file's first cases both together and apart, and fails the file if the results differ. That
 * shows a program which numbers its cases, separates them, carries state, or reads only one.
 */
final class IndependenceCheck {
  /** Two cases are run in any event, and more only while they are a small share of a split. */
  private static final int MAX_CASES = 32;

  private static final int SHARE_OF_SPLIT = 8;
  private static final int SHOWN_BYTES = 60;

  private final Split split;
  private final RunScope run;
  private final List<Path> files = new ArrayList<>();

  private IndependenceCheck(Split split, RunScope run) {
    this.split = split;
    this.run = run;
  }

  /** Takes a file's first split. A fault among the first cases is left to the step that solves. */
  static void check(Split first, RunScope run) throws IOException {
    IndependenceCheck check = new IndependenceCheck(first, run);
    try {
      List<Piece> pieces = check.pieces();
      if (pieces.size() > 2) {
        check.compare(pieces);
      }
    } finally {
      for (Path file : check.files) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** The first case, the second, and perhaps some more; and last all of these as one piece. */
  private List<Piece> pieces() throws IOException {
    try (TextSource text = split.text().open(run.store())) {
      PieceCutter cutter = split.text().cutter(text);
      List<Piece> pieces = new ArrayList<>();
      Map<Long, Checkpoint.Span> trailers = ProgramHost.of(run).trailersOf(split.input());
      Checkpoint at = split.start();
      for (int i = 0; i < 3 && at != null; i++) {
        SplitOutcome walked =
            i < 2
                ? cutter.walk(at, Long.MAX_VALUE, 1)
                : cutter.walk(
                    at, split.start().offset() + split.size() / SHARE_OF_SPLIT, MAX_CASES - 2);
        if (walked.fault() != null) {
          break;
        }
        Stream.ofNullable(cutter.piece(trailers)).forEach(pieces::add);

        at = walked.end();
      }
      long end = at == null ? Long.MAX_VALUE : at.offset();
      boolean whole =
          pieces.size() > 1 && cutter.walk(split.start(), end, Long.MAX_VALUE).fault() == null;
      Piece together = whole ? cutter.piece(trailers) : null;
      return together == null
          ? List.of()
          : Stream.concat(pieces.stream(), Stream.of(together)).toList();
    }
  }

  private void compare(List<Piece> pieces) throws IOException {
    List<Path> outputs = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      outputs.add(newFile());
    }
    Parallel.map(pieces, piece -> answer(piece, outputs.get(pieces.indexOf(piece))));

    Path together = outputs.get(pieces.size() - 1);
    Path apart = newFile();
    try (OutputStream out = Files.newOutputStream(apart)) {
      Numbers before = Numbers.NONE;
      for (int i = 0; i < pieces.size() - 1; i++) {
        Path output = outputs.get(i);
        before =
            before.then(
                OutputJoiner.write(
                    split.input().program(), i == 0, before, to -> Files.copy(output, to), out));
      }
    }
    long differsAt = Files.mismatch(together, apart);
    if (differsAt >= 0) {
      throw ProblemException.at(pieces.get(0).line(), describe(together, apart, differsAt));
    }
  }

  private Path answer(Piece piece, Path output) throws IOException {
    try (TextSource text = split.text().open(run.store());
        OutputStream out = Files.newOutputStream(output)) {
      PieceProcess.run(split, piece.line(), in -> piece.writeTo(text, in), run, out);
    }
    return output;
  }

  private Path newFile() throws IOException {
    Path file = ProgramHost.of(run).newFile();
    files.add(file);
    return file;
  }

  private static String describe(Path together, Path apart, long differsAt) throws IOException {
    long line = 1;
    long lineStart = 0;
    try (InputStream in = new BufferedInputStream(Files.newInputStream(together))) {
      for (long at = 1; at <= differsAt; at++) {
        if (in.read() == '\n') {
          line++;
          lineStart = at;
        }
      }
    }
    long from = Math.max(lineStart, differsAt - SHOWN_BYTES / 2);
    return ("the command's cases are not independent: line %d of its output is %s when the first cases are run together, and %s when they are run apart;"
            + " if it numbers its cases, add --renumber='Case #{}:', and if it separates them, --between='\\n'")
        .formatted(line, shown(together, from), shown(apart, from));
  }

  private static String shown(Path output, long from) throws IOException {
    try (InputStream in = Files.newInputStream(output)) {
      in.skipNBytes(from);
      String text = new String(in.readNBytes(SHOWN_BYTES), UTF_8);
      return text.isEmpty() ? "missing" : '"' + StringUtils.substringBefore(text, '\n') + '"';
    }
  }
}
