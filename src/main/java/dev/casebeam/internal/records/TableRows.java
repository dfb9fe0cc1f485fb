package dev.casebeam.internal.records;

import dev.casebeam.internal.declared.FieldType;
import dev.casebeam.internal.declared.Level;
import dev.casebeam.internal.fields.Reading;
import dev.casebeam.internal.fields.Slots;
import dev.casebeam.internal.rows.RowWriter;
import dev.casebeam.internal.rows.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands the row of each record to the writer of its table, if that is written. */
final class TableRows {
  private static final int UNWRITTEN = -1;

  /** These are by level. A row is made of the fields' own slots, so it is built only once. */
  private final int[] tables;

  private final Value[][] rows;

  /** How many of the first columns have nothing of the level's own records. */
  private final int[] inherited;

  /** These are by table. */
  private RowWriter[] writers = {};

  /** The level of the last row, unless a record above that has been read since. */
  private final int[] lastLevels;

  private long count;

  TableRows(Reading reading, Slots slots) {
    List<Level> levels = reading.declaration().levels;
    tables = new int[levels.size()];
    rows = new Value[levels.size()][];
    inherited = new int[levels.size()];
    lastLevels = new int[reading.tables().size()];
    Arrays.fill(tables, UNWRITTEN);
    for (int table = 0; table < lastLevels.length; table++) {
      for (Level level : reading.tables().get(table).levels) {
        Set<Value> own =
            Stream.concat(level.fields().stream(), level.trailerFields().stream())
                .filter(field -> field.type != FieldType.FILE)
                .map(slots::valueOf)
                .collect(Collectors.toSet());
        tables[level.number] = table;
        rows[level.number] = slots.rowOf(level);
        inherited[level.number] =
            (int) Stream.of(rows[level.number]).takeWhile(value -> !own.contains(value)).count();
      }
    }
  }

  /** Takes a writer for each table. */
  void begin(List<RowWriter> given) {
    writers = given.toArray(RowWriter[]::new);
    count = 0;
    noteNewParent();
  }

  /** Notes that a record which others lie below has been read. */
  void noteNewParent() {
    Arrays.fill(lastLevels, UNWRITTEN);
  }

  boolean writes(Level level) {
    return tables[level.number] != UNWRITTEN;
  }

  /** Whether the level's rows go to the first table. */
  boolean isFirst(Level level) {
    return tables[level.number] == 0;
  }

  /** For further rows of the level that was read last. Null if it is not written. */
  @Nullable RowRun runOf(Level level) {
    int number = level.number;
    return writes(level)
        ? new RowRun(writers[tables[number]], rows[number], inherited[number])
        : null;
  }

  /** Its caller must {@linkplain #noteRun note} how many rows it has written. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record RowRun(RowWriter writer, Value[] row, int kept) {
    void write() throws IOException {
      writer.write(row, kept);
    }
  }

  void noteRun(Level level, int records) {
    count += writes(level) ? records : 0;
  }

  /** How many rows have been written since {@link #begin}. */
  long count() {
    return count;
  }

  /** Writes the row that the slots hold now, for a level that it {@link #writes}. */
  void write(Level level) throws IOException {
    int number = level.number;
    int table = tables[number];
    writers[table].write(rows[number], lastLevels[table] == number ? inherited[number] : 0);
    lastLevels[table] = number;
    count++;
  }
}
