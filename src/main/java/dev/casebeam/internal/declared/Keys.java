package dev.casebeam.internal.declared;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that each part of a declaration may have, with a space between them. */
final class Keys {
  static final String DEFAULTS = "nulls point thousands zone";
  static final String TOP = "levels ignore needs_record charset lines rows " + DEFAULTS;
  static final String LINES = "end escape length fold join";
  static final String CUT = "match split quote names fields read";
  static final String LEVEL = "name " + CUT + " then continued until beside each";
  static final String HEADER = LEVEL + " count end optional";
  static final String EACH = "name " + CUT + " beside each";
  static final String TRAILER = CUT + " count";

  private static final String TEXT =
      "columns column rest bytes piece find optional list map join replace nulls required";
  private static final String NUMBER = TEXT + " point thousands negative";

  /** Those of a field of any type. */
  static final String FIELD =
      "type " + NUMBER + " trim length sum where counts scale implied format year zone";

  /** Where keys belong, for one that is found elsewhere. The first that has it counts. */
  private static final List<Map.Entry<String, String>> HOMES =
      List.of(
          Map.entry(
              "levels ignore needs_record charset lines rows", "at the top of the declaration"),
          Map.entry("nulls", "at the top of the declaration, or to a field that reads a text"),
          Map.entry("point thousands", "at the top of the declaration, or to a number field"),
          Map.entry("zone", "at the top of the declaration, or to a timestamp field"),
          Map.entry("then continued until", "to a level without 'each'"),
          Map.entry(LEVEL, "to a level"),
          Map.entry("count end", "to a level that has another level below it"),
          Map.entry("optional", "to a level that has another level below it, or to a field"),
          Map.entry("type " + TEXT, "to a field that reads a text"),
          Map.entry("trim", "to a string field"),
          Map.entry("length", "to a string field, or to 'lines'"),
          Map.entry("escape fold", "to 'lines'"),
          Map.entry("negative", "to a number field"),
          Map.entry("sum where", "to a trailer's int or decimal field"),
          Map.entry("counts", "to a trailer's int field"),
          Map.entry("scale implied", "to a decimal field"),
          Map.entry("format", "to a date, time, datetime or timestamp field"),
          Map.entry("year", "to a date, datetime or timestamp field"));

  private Keys() {}

  /** Those of a field of this type. */
  static String of(FieldType type) {
    return "type "
        + switch (type) {
          case STRING -> TEXT + " trim length";
          case INT -> NUMBER + " sum where counts";
          case FLOAT -> NUMBER;
          case DECIMAL -> NUMBER + " sum where scale implied";
          case BOOL -> TEXT;
          case TIME -> TEXT + " format";
          case DATE, DATETIME -> TEXT + " format year";
          case TIMESTAMP -> TEXT + " format year zone";
          case FILE, LINE, INDEX -> "";
        };
  }

  static List<String> split(String keys) {
    return List.of(keys.split(" "));
  }

  /** Words such as "to a level"; empty for a key that belongs nowhere. */
  static Optional<String> homeOf(String key) {
    return HOMES.stream()
        .filter(home -> split(home.getKey()).contains(key))
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
