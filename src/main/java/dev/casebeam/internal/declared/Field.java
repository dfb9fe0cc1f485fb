package dev.casebeam.internal.declared;

import dev.casebeam.internal.rows.Column;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value of a record: its type, and where its text is. */
public final class Field {
  static final String TEXT_KEYS = "type columns column rest";

  public enum Kind {
    STRING,
    INT,
    FLOAT,
    DECIMAL,
    DATE,
    TIME,
    DATETIME,
    FILE,
    LINE,
    INDEX;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final String name;
  final boolean shown;
  final Kind kind;

  /** The number of its group in the pattern, or 0. */
  final int group;

  /** Its first and last character, from 1; or 0. */
  final int first;

  final int last;

  /** If it takes a piece, the name under which to look for it. */
  final @Nullable String piece;

  final boolean rest;
  final boolean trim;
  final int scale;
  final boolean implied;
  final @Nullable MomentFormat moment;

  /** With {@code named}, a header names the line's pieces. */
  Field(String name, YamlNode node, int group, boolean named) {
    this.name = name;
    this.group = group;
    shown = !name.startsWith("_");
    kind = kind(node);
    String keys =
        switch (kind) {
          case STRING -> TEXT_KEYS + " trim";
          case INT, FLOAT -> TEXT_KEYS;
          case DECIMAL -> TEXT_KEYS + " scale implied";
          case DATE, TIME, DATETIME -> TEXT_KEYS + " format";
          case FILE, LINE, INDEX -> "type";
        };
    if (node.isMapping()) {
      node.checkKeys("a field of type " + kind, keys);
    }
    String positions = "positions from 1, such as 4-11, 4 or 4-";
    String[] ends = node.text("columns", "[1-9]\\d{0,8}(-\\d{0,9})?", positions, "0").split("-", 2);
    first = Integer.parseInt(ends[0]);
    last =
        ends.length == 1
            ? first
            : ends[1].isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(ends[1]);
    node.needOf("columns", first <= last, "expected the first and the last column, not a width");
    node.needOf("column", named, "'column' needs 'names'; for a position, use 'columns'");
    boolean takesPiece = readsText() && group == 0 && first == 0;
    piece = takesPiece ? node.get("column").map(YamlNode::text).orElse(name) : null;
    rest = node.flag("rest", false);
    node.needOf(
        "rest",
        !rest || (takesPiece && !named),
        "'rest' cannot go with a group, 'columns' or 'names'");
    trim = node.flag("trim", true);
    scale = Integer.parseInt(node.text("scale", "[12]?\\d|3[0-8]", "0 to 38", "0"));
    implied = node.flag("implied", false);
    moment =
        keys.endsWith("format") ? MomentFormat.of(kind, node.get("format").orElse(null)) : null;
  }

  private static Kind kind(YamlNode node) {
    if (node.isMapping() && node.get("type").isEmpty()) {
      node.checkKeys("a field", TEXT_KEYS + " trim scale implied format").required("type");
    }
    YamlNode type = node.get("type").orElse(node);
    String word = type.oneOf("type", Stream.of(Kind.values()).map(Kind::toString).toList());
    return Kind.valueOf(word.toUpperCase(Locale.ROOT));
  }

  private boolean readsText() {
    return kind != Kind.FILE && kind != Kind.LINE && kind != Kind.INDEX;
  }

  Column column() {
    Column.Type type = readsText() ? Column.Type.valueOf(kind.name()) : Column.Type.INT;
    return new Column(name, kind == Kind.FILE ? Column.Type.STRING : type, scale, readsText());
  }

  /** What its text must be, for a fault. */
  String expected(Charset charset) {
    String point = implied ? "no point" : "at most " + scale + " after the point";
    point += scale == 0 && !implied ? " (its 'scale')" : "";
    return switch (kind) {
      case STRING -> "text in the charset " + charset;
      case INT -> "a whole number of 64 bits";
      case DECIMAL -> "a number with at most " + Column.PRECISION + " digits and " + point;
      default -> moment == null ? "a number" : "a valid " + kind + " " + moment.shape;
    };
  }
}
