package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInRelativeOrder;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.matchesRegex;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.casebeam.beam.Cases;
import dev.casebeam.beam.OrderedOutput;
import dev.casebeam.beam.Solve;
import dev.casebeam.internal.cli.Cli;
import dev.casebeam.internal.grammars.Grammars;
import dev.casebeam.internal.parse.Grammar;
import dev.casebeam.internal.parse.RowOptions;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.RowType;
import dev.casebeam.internal.storage.Json;
import dev.casebeam.testing.Splits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The declarations in formats/, found by their bare names. */
class ShippedFormatsTest {
  private static final Path SAMPLES = Path.of("formats/samples");
  private static final List<String> NAMES = Stream.of(SAMPLES.toFile().list()).sorted().toList();
  private static final String FAULT = "fault at line ";

  @Test
  @ExtendWith(TestPipelineExtension.class)
  void everySampleGivesItsRows(TestPipeline pipeline, @TempDir Path folder) throws IOException {
    for (String name : NAMES) {
      String sample = SAMPLES.resolve(name).resolve("sample.in").toString();
      pipeline
          .apply(
              "Read " + name,
              Cases.read(name, sample).withOutput(folder + "/" + name).withSplitSize(256))
          .apply("Solve " + name, Solve.toParts())
          .apply("Write " + name, OrderedOutput.write());
    }
    pipeline.run().waitUntilFinish();

    for (String name : NAMES) {
      assertThat(
          Files.readString(folder.resolve(name)),
          is(Files.readString(SAMPLES.resolve(name).resolve("sample.ans"))));
    }
  }

  @Test
  void everyFormatHasASampleAndItsTablesAreInTheManual() throws IOException {
    assertThat(Declarations.shippedNames(), is(NAMES));
    String page = Files.readString(Path.of("docs/shipped-formats.md"));
    for (String name : NAMES) {
      String tables =
          Stream.concat(tables(name).stream(), tables(name, "all").stream())
              .map(table -> "`" + table.name() + "`")
              .distinct()
              .collect(joining(", "));
      String row = page.lines().filter(line -> line.contains(name + ".yaml)")).collect(joining());
      assertThat(name, row, endsWith(" | " + tables + " |"));
    }
  }

  /** Each line of the file has a format of 1.1.0, its levels, and the columns of the last one. */
  @ParameterizedTest
  @CsvFileSource(resources = "/release/shipped-columns.txt", delimiter = '|')
  void releasedLevelsAndColumnsStay(String name, String levels, String columns) {
    List<String> names = List.of(levels.split(", "));
    RowType table = tables(name).get(0);
    assertThat(table.name(), is(names.get(names.size() - 1)));
    for (String level : names) {
      // The column line of VCF never had a column, and so is no table.
      if (!level.equals("column line")) {
        assertThat(tables(name, level).get(0).name(), is(level));
      }
    }
    // A column that can no longer be null has another type in Parquet and in Beam.
    List<String> today =
        table.columns().stream()
            .filter(column -> column.nullable() || column.name().matches("line|frame|atom"))
            .map(ShippedFormatsTest::describe)
            .toList();
    assertThat(today, containsInRelativeOrder(columns.split(" ")));
  }

  /**
   * The cases in resources/shipped. Each has "=== TITLE", an input, and then either "--> COLUMNS"
   * with their values in each row, or "--> fault at line N".
   */
  static List<Arguments> cases() throws IOException {
    Pattern layout = Pattern.compile("(?ms)^=== (.*?)\n(.*?)^--> (.*?)\n(.*?)(?=^=== |\\z)");
    List<Arguments> cases = new ArrayList<>();
    for (String name : NAMES) {
      layout
          .matcher(Files.readString(Path.of("src/test/resources/shipped", name + ".txt")))
          .results()
          .map(each -> arguments(name, each.group(1), each.group(2), each.group(3), each.group(4)))
          .forEach(cases::add);
    }
    return cases;
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("cases")
  void aFileGivesItsRowsOrAFault(
      String name, String title, String input, String wanted, String rows) throws IOException {
    Cli result = Cli.withInput(input.getBytes(UTF_8), "solve", name);

    if (wanted.startsWith(FAULT)) {
      assertThat(title, result.status(), is(1));
      assertThat(result.err(), matchesRegex("[^:]+:" + wanted.replace(FAULT, "") + ":\\d+: .+\n"));
    } else {
      assertThat(title, result.err(), is(""));
      List<JsonNode> found = new ArrayList<>();
      for (JsonNode row : jsonLines(result.out())) {
        found.add(
            Json.MAPPER
                .createArrayNode()
                .addAll(Stream.of(wanted.split(" ")).map(row::required).toList()));
      }
      assertThat(found, is(jsonLines(rows)));
    }
  }

  /**
   * The damage is to a value, so the record is still recognised and the rest of the file is read.
   */
  @ParameterizedTest
  @CsvSource({
    "access-log, 5120, 5l20, 1",
    "deb-packages, 88120, 88l20, 1",
    "fasta, RQLEE, RQ133, 1",
    "fastq, HHHGG, HHHG, 1",
    "genbank, abcA\", abcA, 2",
    "gff3, 0.93, high, 2",
    "hurdat2, 24.1N, 24.1, 2",
    "igra2, 100830B, 1OO830B, 2",
    "lammps, 4.25 4.0, 4.25, 2",
    "log4j, [main] WARN, main WARN, 2",
    "mt940, C400, C4OO, 1",
    "mysql-slow, Rows_sent: 3, Rows_sent: x, 1",
    "nacha, 0000125050, 00001250S0, 1",
    "srt, 00:00:04, 00:00:O4, 1",
    "tle, 0012345, 00l2345, 1",
    "vcf, 10412, 1O412, 1",
    "xyz, 0.125, O.125, 4"
  })
  void aBadRecordCanBeRejected(String name, String good, String bad, int rows, @TempDir Path folder)
      throws IOException {
    String sample = Files.readString(SAMPLES.resolve(name).resolve("sample.in"));
    Path input = Files.writeString(folder.resolve("x.in"), sample.replace(good, bad));
    Path output = folder.resolve("rows.jsonl");
    Path rejects = folder.resolve("rejects.jsonl");

    Cli result = Cli.run("run", name, input, "-o", output, "--rejects=" + rejects);

    assertThat(result.err(), Files.readAllLines(output), hasSize(rows));
    assertThat(Files.readAllLines(rejects), hasSize(1));
  }

  static List<String> names() {
    return NAMES;
  }

  @ParameterizedTest
  @MethodSource("names")
  void aTextOfAnotherKindIsAFaultAndAnEmptyOneIsNot(String name) throws IOException {
    Grammar format = Grammars.named(name);
    String letter = "Dear reader,\n\nthis is a letter, and no data.\nIt has three lines.\n";

    assertThat(new Splits(format, letter).atEverySize().fault(), notNullValue());
    assertThat(new Splits(format, "\n").whole().fault(), nullValue());
  }

  /** Otherwise a large file is read at the speed of one thread, or less. */
  @ParameterizedTest
  @MethodSource("names")
  void aLargeFileIsDividedWithoutASequentialSkim(String name) throws IOException {
    String sample = Files.readString(SAMPLES.resolve(name).resolve("sample.in"));
    String body =
        StringUtils.substringBefore(sample, "##FASTA") + (name.equals("deb-packages") ? "\n" : "");
    String text = body.repeat(2_000_000 / body.length());
    Splits splits = new Splits(Grammars.named(name), text);

    assertThat(splits.surveyed(50_021).fault(), nullValue());
    assertThat(splits.linkBytes, lessThan(text.length() / 4L));
    assertThat(splits.guessed(50_021).fault(), nullValue());
    // No guess can tell the number of an XYZ frame, which its rows have.
    if (!name.equals("xyz")) {
      assertThat(splits.misses, lessThan(6));
    }
  }

  private static List<RowType> tables(String format, String... names) {
    return Grammars.named(format).with(RowOptions.DEFAULT.withTables(List.of(names))).tables();
  }

  private static String describe(Column column) {
    String type = column.type().name().toLowerCase(Locale.ROOT);
    return column.name() + ":" + type + (column.scale() > 0 ? column.scale() : "");
  }

  private static List<JsonNode> jsonLines(String text) throws IOException {
    List<JsonNode> values = new ArrayList<>();
    for (String line : text.lines().toList()) {
      values.add(Json.MAPPER.readTree(line));
    }
    return values;
  }
}
