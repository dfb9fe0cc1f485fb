package dev.casebeam.internal.parquet;

import dev.casebeam.internal.rows.Column;
import dev.casebeam.internal.rows.PackedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;

/** Turns packed rows into whole row groups, which can lie anywhere in a file. */
public final class RowGroups {
  /** Of packed rows, which take more than their columns. This bounds a thread's memory. */
  private static final int MAX_GROUP_BYTES = 8 << 20;

  private final List<Column> columns;
  private final CompressionCodec codec;
  private final OutputStream out;
  private final ChunkWriter[] chunks;
  private final List<String> entries = new ArrayList<>();
  private int rows;
  private long packedBytes;

  /** Compresses pages with gzip, or else with zstd. */
  public RowGroups(List<Column> columns, boolean gzip, OutputStream out) {
    this.columns = columns;
    this.out = out;
    codec = gzip ? CompressionCodec.GZIP : CompressionCodec.ZSTD;
    chunks = columns.stream().map(ChunkWriter::new).toArray(ChunkWriter[]::new);
  }

  /** Takes whole {@link PackedRows}, a buffer's worth at a time. */
  public void add(byte[] bytes, int length) throws IOException {
    PackedRows.Reader reader = new PackedRows.Reader(bytes, length);
    for (; reader.hasRow(); rows++) {
      for (ChunkWriter chunk : chunks) {
        chunk.add(rows, reader);
      }
      reader.endRow();
    }
    packedBytes += length;
    if (packedBytes >= MAX_GROUP_BYTES) {
      endGroup();
    }
  }

  /** Writes the rows that are waiting, if any. */
  private void endGroup() throws IOException {
    if (rows == 0) {
      return;
    }
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rows);
    for (int i = 0; i < chunks.length; i++) {
      ColumnChunk chunk = chunks[i].write(rows, codec, out);
      chunks[i] = new ChunkWriter(columns.get(i));
      group.addToColumns(chunk);
      group.total_byte_size += chunk.meta_data.total_uncompressed_size;
      group.setTotal_compressed_size(
          group.total_compressed_size + chunk.meta_data.total_compressed_size);
    }
    entries.add(Footer.entry(group));
    rows = 0;
    packedBytes = 0;
  }

  /** Writes the last group, and gives what the {@link Footer} must be told of each. */
  public List<String> finish() throws IOException {
    endGroup();
    return entries;
  }
}
