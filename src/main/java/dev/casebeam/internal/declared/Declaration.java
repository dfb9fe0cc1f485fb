package dev.casebeam.internal.declared;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.text.Suggestions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A declared format, read from YAML up to its first mistake. All threads share it. */
public final class Declaration {
  static final String TOP_KEYS = "levels ignore nulls charset";
  static final String CUT_KEYS = "match split quote names fields";
  static final String LEVEL_KEYS = "name " + CUT_KEYS + " then continued";
  private static final int MAX_LEVELS = 8;

  /** From the outermost to the one that gives the rows. */
  public final List<Level> levels = new ArrayList<>();

  public final List<LinePattern> ignore;
  final List<String> nulls;
  final Charset charset;
  final List<Column> columns;

  /** The fields of the levels that have been read. */
  private final Map<String, Field> above = new LinkedHashMap<>();

  Declaration(YamlNode top) {
    top.checkKeys("the declaration", TOP_KEYS);
    List<YamlNode> nodes = top.required("levels").items();
    String found = "expected 1 to " + MAX_LEVELS + " levels, found " + nodes.size();
    top.required("levels").need(!nodes.isEmpty() && nodes.size() <= MAX_LEVELS, found);
    nodes.forEach(node -> levels.add(new Level(node, levels.size() == nodes.size() - 1)));
    ignore = top.list("ignore").stream().map(LinePattern::of).toList();
    nulls = top.list("nulls").stream().map(YamlNode::text).toList();
    charset = top.get("charset").map(Declaration::charset).orElse(UTF_8);
    columns = above.values().stream().filter(field -> field.shown).map(Field::column).toList();
  }

  /** One kind of record. Its {@code end} is the trailer that must close its block. */
  public final class Level {
    public final String name;

    /** A record's first line and its {@code then} lines. */
    public final List<Cut> cuts = new ArrayList<>();

    public final @Nullable LinePattern continued;
    public final @Nullable Field count;
    public final @Nullable Cut end;
    public final @Nullable Field endCount;

    private Level(YamlNode node, boolean last) {
      node.checkKeys(last ? "the last level" : "a level", LEVEL_KEYS + (last ? "" : " count end"));
      name = node.required("name").text();
      Map<String, Field> own = new LinkedHashMap<>();
      cuts.add(new Cut(node, own));
      for (YamlNode line : node.list("then")) {
        cuts.add(new Cut(line.checkKeys("a 'then' line", CUT_KEYS), own));
      }
      continued = node.get("continued").map(LinePattern::of).orElse(null);
      count = fieldNamedBy(node, "count", own, Field.Kind.INT);
      above.putAll(own);
      own.clear();
      YamlNode trailer = node.get("end").orElse(null);
      if (trailer != null) {
        trailer.checkKeys("an 'end'", CUT_KEYS + " count").required("match");
      }
      end = trailer == null ? null : new Cut(trailer, own);
      endCount = trailer == null ? null : fieldNamedBy(trailer, "count", own, Field.Kind.INT);
    }

    public boolean hasMatch() {
      return cuts.get(0).match != null;
    }

    public boolean isOneLine() {
      return cuts.size() == 1 && continued == null;
    }

    public boolean has(Field.Kind kind) {
      return Stream.concat(cuts.stream(), Stream.ofNullable(end))
          .anyMatch(cut -> cut.fields.stream().anyMatch(field -> field.kind == kind));
    }
  }

  /** How one line is read. Without a {@code split} or a {@code quote}, that is empty. */
  public final class Cut {
    public final @Nullable LinePattern match;
    final String split;
    final String quote;
    final @Nullable Field names;
    final List<Field> fields = new ArrayList<>();
    boolean hasRest;

    /** Adds the line's fields to its record's {@code own}. */
    private Cut(YamlNode node, Map<String, Field> own) {
      match = node.get("match").map(LinePattern::of).orElse(null);
      split = node.text("split", "(?s)(?!\\\\t$).*", "\"\\t\" in double quotes for a tab", "");
      quote = node.text("quote", "\\p{Graph}?", "one ASCII character", "");
      names = fieldNamedBy(node, "names", above, Field.Kind.STRING);
      Map<String, Integer> groups = match == null ? Map.of() : match.regex().namedGroups();
      for (var entry : node.get("fields").map(all -> all.entries("the fields")).orElse(List.of())) {
        YamlNode key = entry.getKey();
        String name = key.text();
        boolean used = above.containsKey(name) || own.containsKey(name);
        key.need(!name.isEmpty(), "a field needs a name");
        key.need(!name.contains(":") || !entry.getValue().isEmpty(), "put a space after the colon");
        key.need(
            !used || name.equals("_"), "the name '" + name + "' is used twice; only '_' may be");
        Field field =
            new Field(name, entry.getValue(), groups.getOrDefault(name, 0), names != null);
        key.need(
            !hasRest || field.piece == null, "no piece is left for '" + name + "' after 'rest'");
        hasRest |= field.rest;
        fields.add(field);
        own.put(name, field);
      }
      List<String> given = fields.stream().map(field -> field.name).toList();
      for (String group : groups.keySet()) {
        if (!given.contains(group)) {
          String help = Suggestions.question(group, given).orElse("add one to 'fields'");
          throw node.required("match").mistake("the group '" + group + "' has no field; " + help);
        }
      }
    }
  }

  private static @Nullable Field fieldNamedBy(
      YamlNode node, String key, Map<String, Field> among, Field.Kind kind) {
    YamlNode name = node.get(key).orElse(null);
    if (name == null) {
      return null;
    }
    Field named = among.get(name.text());
    name.need(named == null || named.kind == kind, "'" + key + "' needs a field of type " + kind);
    List<String> valid =
        among.values().stream().filter(each -> each.kind == kind).map(each -> each.name).toList();
    return among.get(name.oneOf(kind + " field", valid));
  }

  private static Charset charset(YamlNode node) {
    String name = node.text();
    Charset charset;
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw node.mistake(
          Suggestions.unknown("charset", name, Charset.availableCharsets().keySet()));
    }
    node.need(
        new String(LinePattern.ASCII.getBytes(US_ASCII), charset).equals(LinePattern.ASCII),
        "expected a charset that keeps ASCII as it is; UTF-16 is told by its byte-order mark");
    return charset;
  }
}
