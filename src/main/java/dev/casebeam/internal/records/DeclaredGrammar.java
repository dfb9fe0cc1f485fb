package dev.casebeam.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.declared.Declaration;
import dev.casebeam.internal.declared.DeclaredTable;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.lines.Characters;
import dev.casebeam.internal.lines.LineReader;
import dev.casebeam.internal.parse.Driver;
import dev.casebeam.internal.parse.Framing;
import dev.casebeam.internal.parse.Grammar;
import dev.casebeam.internal.parse.PieceCutter;
import dev.casebeam.internal.parse.RowOptions;
import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.RowType;
import dev.casebeam.internal.text.Mark;
import dev.casebeam.internal.text.Rules;
import dev.casebeam.internal.text.Suggestions;
import dev.casebeam.internal.text.TextSource;
import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.text.Wording;
import dev.casebeam.problem.Problem;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The grammar of a declaration: its levels frame a file, and its records give rows. */
public final class DeclaredGrammar implements Grammar {
  /** Followed by the name, the options and the declaration, with a NUL between them. */
  private static final String PREFIX = "declared:";

  private static final String ALL_TABLES = "all";

  /** Each step asks for its grammar by reference, and a worker may outlive many jobs. */
  private static final int MAX_COMPILED = 64;

  private static final Map<String, DeclaredGrammar> COMPILED = new ConcurrentHashMap<>();

  private final String reference;
  private final String name;
  private final String yaml;
  private final Declaration declared;
  private final Tree tree;
  private final RowOptions options;
  private final List<DeclaredTable> tables;
  private final Charset charset;

  private DeclaredGrammar(String reference) {
    this.reference = reference;
    String[] parts = reference.substring(PREFIX.length()).split("\0", 3);
    name = parts[0];
    options = decode(parts[1]);
    yaml = parts[2];
    declared = new Declaration(name, yaml);
    tree = new Tree(declared);
    tables = chosenTables();
    charset = chosenCharset();
    for (String column : options.required()) {
      List<String> known =
          tables.stream()
              .flatMap(table -> table.type.columns().stream())
              .map(Column::name)
              .toList();
      if (!known.contains(column)) {
        throw new UsageException(Suggestions.unknown("column", column, known));
      }
    }
  }

  /** A mistake is a {@link UsageException} that gives its place in the file {@code name}. */
  public static DeclaredGrammar compile(String name, String yaml) {
    return resolve(referenceTo(name, RowOptions.DEFAULT, yaml));
  }

  public static boolean isReference(String reference) {
    return reference.startsWith(PREFIX);
  }

  public static DeclaredGrammar resolve(String reference) {
    if (COMPILED.size() > MAX_COMPILED) {
      COMPILED.clear();
    }
    return COMPILED.computeIfAbsent(reference, DeclaredGrammar::new);
  }

  private static String referenceTo(String name, RowOptions options, String yaml) {
    String encoded =
        Stream.of(
                options.tables(),
                Stream.ofNullable(options.charset()).toList(),
                options.required(),
                List.of(String.valueOf(options.nullItems()), String.valueOf(options.maxDigits())))
            .map(
                texts ->
                    texts.stream()
                        .map(text -> "," + URLEncoder.encode(text, UTF_8))
                        .collect(Collectors.joining()))
            .collect(Collectors.joining(";"));
    return PREFIX + name + '\0' + encoded + '\0' + yaml;
  }

  private static RowOptions decode(String encoded) {
    List<List<String>> lists =
        Stream.of(encoded.split(";", -1))
            .map(
                list ->
                    Stream.of(list.split(",", -1))
                        .skip(1)
                        .map(text -> URLDecoder.decode(text, UTF_8))
                        .toList())
            .toList();
    return new RowOptions(
        lists.get(0),
        lists.get(1).stream().findAny().orElse(null),
        lists.get(2),
        Boolean.parseBoolean(lists.get(3).get(0)),
        Integer.parseInt(lists.get(3).get(1)));
  }

  private List<DeclaredTable> chosenTables() {
    if (options.tables().isEmpty()) {
      return List.of(declared.defaultTable);
    } else if (options.tables().equals(List.of(ALL_TABLES))) {
      List<DeclaredTable> all =
          declared.tables.values().stream().filter(DeclaredTable::hasOwnColumn).toList();
      return all.isEmpty() ? List.of(declared.defaultTable) : all;
    }
    return options.tables().stream().distinct().map(this::tableNamed).toList();
  }

  private DeclaredTable tableNamed(String wanted) {
    DeclaredTable table = declared.tables.get(wanted);
    if (table == null) {
      List<String> known = List.copyOf(declared.tables.keySet());
      throw new UsageException(
          Suggestions.unknown("table", wanted, known)
              + " ("
              + name
              + " has "
              + Wording.list(known)
              + ")");
    }
    return table;
  }

  private Charset chosenCharset() {
    String given = options.charset();
    try {
      return given == null ? declared.charset : Characters.named(given);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  public Declaration declaration() {
    return declared;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String reference() {
    return reference;
  }

  @Override
  public List<RowType> tables() {
    return tables.stream().map(table -> table.type).toList();
  }

  @Override
  public boolean answersInText() {
    return false;
  }

  @Override
  public Optional<Problem> problem() {
    return Optional.empty();
  }

  @Override
  public DeclaredGrammar with(RowOptions other) {
    return resolve(referenceTo(name, other, yaml));
  }

  @Override
  public Framing skimmer(TextSource text, Mark mark) {
    return framer(reading("", mark), text, mark, Rules.LENIENT, Scrutiny.SKIM);
  }

  @Override
  public Driver driver(TextSource text, String file, Mark mark, Rules rules) {
    Reading reading = reading(file, mark);
    return new RecordDriver(
        reading, text, framer(reading, text, mark, rules, Scrutiny.FIELDS), rules);
  }

  @Override
  public void checkCanBeCut(String level) {
    CutLevels.of(declared, level);
  }

  @Override
  public PieceCutter cutter(TextSource text, Mark mark, Rules rules, String level) {
    Reading reading = reading("", mark);
    CountRewriter counts =
        new CountRewriter(
            declared,
            mark == Mark.NONE ? charset : UTF_8,
            headers -> framer(reading, headers, mark, Rules.LENIENT, Scrutiny.FIELDS));
    RecordFramer skimmer = framer(reading, text, mark, Rules.LENIENT, Scrutiny.SKIM);
    return new RecordCutter(
        text,
        mark.textStart(),
        CutLevels.of(declared, level),
        new RecordDriver(
            reading, text, framer(reading, text, mark, rules, Scrutiny.STRUCTURE), rules),
        skimmer,
        counts);
  }

  private RecordFramer framer(
      Reading reading, TextSource text, Mark mark, Rules rules, Scrutiny scrutiny) {
    return new RecordFramer(
        reading, tree, new LineReader(text, charset, mark, declared.lines), rules, scrutiny);
  }

  private Reading reading(String file, Mark mark) {
    Charset saved =
        switch (mark) {
          case NONE -> charset;
          case UTF_8 -> StandardCharsets.UTF_8;
          case UTF_16, UTF_32 -> Charset.forName(mark.charsetName() + "LE");
        };
    return new Reading(
        declared,
        file,
        saved,
        tables,
        options.required(),
        options.nullItems(),
        options.maxDigits());
  }
}
