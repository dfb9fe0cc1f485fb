package dev.casebeam.internal.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.PackedRows;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Makes Beam's rows of packed ones, with only those types that Python can read. It has none for a
 * date, a time or a datetime without a zone, so these are ISO 8601 texts, as in JSON lines.
 */
public record BeamRows(List<Column> columns, Schema schema) implements Serializable {
  private static final long MICROS_PER_SECOND = TimeUnit.SECONDS.toMicros(1);
  private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);

  public static BeamRows of(List<Column> columns) {
    Schema schema =
        columns.stream()
            .map(c -> Schema.Field.of(c.name(), typeOf(c.type()).withNullable(c.nullable())))
            .collect(Schema.toSchema());
    return new BeamRows(columns, schema);
  }

  public void read(byte[] packed, int length, Consumer<Row> out) {
    for (PackedRows.Reader reader = new PackedRows.Reader(packed, length);
        reader.hasRow();
        reader.endRow()) {
      List<@Nullable Object> values = new ArrayList<>(columns.size());
      for (Column column : columns) {
        values.add(reader.isPresent() ? valueOf(column, packed, reader) : null);
      }
      out.accept(Row.withSchema(schema).attachValues(values));
    }
  }

  private static FieldType typeOf(Column.Type type) {
    return switch (type) {
      case INT -> FieldType.INT64;
      case FLOAT -> FieldType.DOUBLE;
      case DECIMAL -> FieldType.DECIMAL;
      case STRING, DATE, TIME, DATETIME -> FieldType.STRING;
    };
  }

  private static Object valueOf(Column column, byte[] bytes, PackedRows.Reader reader) {
    long word = reader.word();
    return switch (column.type()) {
      case STRING -> new String(bytes, reader.text((int) word), (int) word, UTF_8);
      case INT -> word;
      case FLOAT -> Double.longBitsToDouble(word);
      case DECIMAL -> new BigDecimal(wide(word, reader.word()), column.scale());
      case DATE -> LocalDate.ofEpochDay(word).toString();
      case TIME -> time(word);
      case DATETIME ->
          LocalDate.ofEpochDay(Math.floorDiv(word, MICROS_PER_DAY))
              + "T"
              + time(Math.floorMod(word, MICROS_PER_DAY));
    };
  }

  private static BigInteger wide(long low, long high) {
    return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  private static String time(long micros) {
    LocalTime time = LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(micros));
    return time.format(micros % MICROS_PER_SECOND == 0 ? SECONDS : MICROS);
  }
}
