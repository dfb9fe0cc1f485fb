package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.casebeam.internal.lines.Characters;
import dev.casebeam.internal.lines.LineRules;
import dev.casebeam.internal.pattern.LinePattern;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A declared format, read from YAML up to its first mistake. All threads share it. */
public final class Declaration {
  /** So a set of levels fits the bits of a long. */
  private static final int MAX_LEVELS = Long.SIZE;

  /** In the order of the list, so each comes after those above it. */
  public final List<Level> levels = new ArrayList<>();

  /** Of all levels and trailers, by their numbers. */
  public final List<Field> fields;

  public final List<LinePattern> ignore;

  /** Whether a text of ignored lines alone is a fault. */
  public final boolean needsRecord;

  public final Charset charset;
  public final LineRules lines;

  /** By name, in the order of the levels. */
  public final Map<String, DeclaredTable> tables = new LinkedHashMap<>();

  /** The table that is written unless others are asked for. */
  public final DeclaredTable defaultTable;

  /** A mistake is a {@code UsageException} that gives its place in the file {@code name}. */
  public Declaration(String name, String yaml) {
    Declarations.checkSize(name, yaml.length());
    YamlNode top = YamlNode.parse(name, yaml).checkKeys("the declaration", Keys.TOP);
    Compilation shared = new Compilation(top);
    readLevels(top.required("levels"), shared);
    fields = shared.fields;
    ignore = top.list("ignore").stream().map(shared::pattern).toList();
    needsRecord = top.flag("needs_record", false);
    charset = top.get("charset").map(Declaration::charset).orElse(UTF_8);
    lines = top.get("lines").map(node -> lineRules(node, shared)).orElse(LineRules.USUAL);
    for (Level level : levels) {
      tables.computeIfAbsent(
          level.name,
          same ->
              new DeclaredTable(levels.stream().filter(each -> each.name.equals(same)).toList()));
    }
    String rows =
        top.get("rows")
            .map(node -> node.oneOf("level", List.copyOf(tables.keySet())))
            .orElse(levels.get(levels.size() - 1).name);
    defaultTable = requireNonNull(tables.get(rows));
  }

  private void readLevels(YamlNode list, Compilation shared) {
    List<YamlNode> nodes = list.items();
    list.need(
        !nodes.isEmpty() && nodes.size() <= MAX_LEVELS,
        "expected 1 to " + MAX_LEVELS + " levels, found " + nodes.size());
    nodes.forEach(node -> levels.add(new Level(node, levels)));
    Map<List<Level>, Level> withoutMatch = new HashMap<>();
    for (Level level : levels) {
      level.readKeys(shared);
      Level rival = level.match() == null ? withoutMatch.put(level.above, level) : null;
      if (rival != null) {
        throw level.node.mistake(
            "'%s' needs a 'match', since '%s' beside it has none"
                .formatted(level.name, rival.name));
      }
    }
    levels.forEach(Level::readTotals);
  }

  private static Charset charset(YamlNode node) {
    String name = node.text();
    return node.checked(() -> Characters.named(name));
  }

  private static LineRules lineRules(YamlNode node, Compilation shared) {
    node.checkKeys("'lines'", Keys.LINES);
    node.needOf("escape", node.has("end"), "'escape' needs 'end'");
    node.needOf("join", node.has("fold"), "'join' needs 'fold'");
    node.needOf("length", !node.has("end"), "'length' does not go with 'end'");
    String one = "one character, which for \"\\r\" or \"\\x1C\" needs double quotes";
    String end = node.text("end", "(?s).", one, "");
    String escape = node.text("escape", "(?s).", one, "");
    node.needOf("escape", !escape.equals(end), "'escape' must differ from 'end'");
    int length = Integer.parseInt(node.text("length", "[1-9]\\d{0,7}", "a number from 1", "0"));
    String join = node.get("join").map(YamlNode::text).orElse("");
    return new LineRules(end, escape, length, shared.pattern(node, "fold"), join);
  }
}
