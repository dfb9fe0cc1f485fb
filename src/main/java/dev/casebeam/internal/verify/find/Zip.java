package dev.casebeam.internal.verify.find;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.verify.find.Archive.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.MultiReadOnlySeekableByteChannel;
import org.apache.commons.io.function.Uncheck;

/** A zip file, under any name. */
final class Zip {
  private static final String DAMAGED = "expected a zip file, found one that is cut or damaged";
  private static final int MAX_PATH_BYTES = 4096;

  private Zip() {}

  static void readInto(Archive archive) throws IOException, Refusal {
    try (FileChannel channel = local(archive.store, archive.file.file());
        ZipFile zip = open(channel)) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
        String name = nameOf(entry.getRawName());
        String refusal =
            zip.canReadEntryData(entry)
                ? null
                : "this entry is encrypted, or packed by an unknown method";
        if (refusal == null && entry.isUnixSymlink()) {
          archive.link(name, targetOf(zip, entry));
        } else if (!name.endsWith("/")) {
          archive.add(name, refusal, entry.getSize(), () -> checked(zip, entry));
        }
      }
    }
  }

  /** A zip is read in many small steps, each of which would be a request to a remote store. */
  private static FileChannel local(Store store, String file) throws IOException {
    if (Locations.isLocal(file)) {
      return FileChannel.open(Path.of(file));
    }
    Path copy = Files.createTempFile(Locations.TEMPORARY_PREFIX, ".zip");
    try (OutputStream out = Files.newOutputStream(copy)) {
      store.concatenate(List.of(file), out);
      return FileChannel.open(copy);
    } finally {
      Files.delete(copy);
    }
  }

  private static ZipFile open(FileChannel channel) throws Refusal {
    try {
      return ZipFile.builder().setSeekableByteChannel(failingUnchecked(channel)).get();
    } catch (IOException | IllegalArgumentException damage) {
      throw new Refusal(DAMAGED);
    }
  }

  private static SeekableByteChannel failingUnchecked(FileChannel file) {
    return new MultiReadOnlySeekableByteChannel(List.of(file)) {
      @Override
      public synchronized int read(ByteBuffer into) {
        return Uncheck.getAsInt(() -> super.read(into));
      }

      @Override
      public synchronized SeekableByteChannel position(long offset) {
        return Uncheck.get(() -> super.position(offset));
      }

      @Override
      public long size() {
        return Uncheck.getAsLong(file::size);
      }
    };
  }

  private static String targetOf(ZipFile zip, ZipArchiveEntry link) throws Refusal {
    try (InputStream in = checked(zip, link)) {
      return nameOf(in.readNBytes(MAX_PATH_BYTES));
    } catch (IOException damage) {
      throw new Refusal(DAMAGED);
    }
  }

  private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      @Override
      public int read(byte[] into, int start, int count) throws IOException {
        int read = super.read(into, start, count);
        if (read < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new IOException("the checksum differs");
        }
        return read;
      }
    };
  }

  /**
   * A zip does not say which code page its names are in, so bytes that are not UTF-8 become
   * escapes, which keep all names apart. Windows may write a backslash between folders.
   */
  private static String nameOf(byte[] raw) {
    StringBuilder name = new StringBuilder();
    for (int at = 0; at < raw.length; ) {
      int width = Scan.characterWidth(raw, at, raw.length);
      // In Shift JIS, GBK and Big5 it may also be a character's second byte, as before ".in".
      boolean second =
          at > 0
              && raw[at - 1] < 0
              && raw[at] == '\\'
              && at + 1 < raw.length
              && "./\\".indexOf(raw[at + 1]) >= 0;
      name.append(
          width == 0 || second
              ? String.format(Locale.ROOT, "\\x%02X", raw[at])
              : new String(raw, at, width, UTF_8).replace('\\', '/'));
      at += Math.max(width, 1);
    }
    return name.toString();
  }
}
