package dev.casebeam.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/**
 * The forms in which text is saved, told by its first bytes. Each signature reaches as far as a
 * byte that no UTF-8 text has there, so that a line such as {@code BZhang} is not taken for one.
 */
public enum Encoding {
  UTF_8_MARKED("a UTF-8 byte-order mark", "\\xEF\\xBB\\xBF"),
  /** Comes first, since its mark may start with that of UTF-16. */
  UTF_32("UTF-32 text", "\\xFF\\xFE\\x00\\x00(?!\\x00{4})|\\x00\\x00\\xFE\\xFF"),
  UTF_16("UTF-16 text", "\\xFF\\xFE|\\xFE\\xFF"),
  GZIP("a gzip archive", "\\x1F\\x8B"),
  /** A block's letters and checksum, and then its first small number; or no block at all. */
  BZIP2(
      "a bzip2 archive",
      "BZh[1-9](1AY&SY(.{4}[\\x00-\\x06\\x80-\\x86]|[^\\n\\r]{0,4}\\z)|\\x17rE8P\\x90)"),
  XZ("an xz archive", "\\xFD7zXZ\\x00"),
  /** A frame of data, or one to be skipped, as pzstd writes first. */
  ZSTD("a zstd archive", "\\(\\xB5/\\xFD|[P-_]\\*M\\x18"),
  /** An entry, perhaps after the mark of a first volume; or the end of an empty archive. */
  ZIP("a zip archive", "(PK\\x07\\x08|PK00)?PK\\x03\\x04|PK\\x05\\x06"),
  PLAIN("plain text", "");

  /** How many bytes {@link #of} needs, where the file has as many. */
  public static final int HEAD_BYTES = 15;

  /** Enough for {@code zstd --long=31}, the most that the format allows. */
  private static final int ZSTD_WINDOW_LOG = 31;

  private final String description;
  private final Pattern signature;

  Encoding(String description, String signature) {
    this.description = description;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  public static Encoding of(byte[] head) {
    String bytes = new String(head, ISO_8859_1);
    for (Encoding encoding : values()) {
      if (encoding != PLAIN && encoding.signature.matcher(bytes).lookingAt()) {
        return encoding;
      }
    }
    return PLAIN;
  }

  /** What an {@linkplain #isArchive archive} holds. Closing that closes {@code packed}. */
  InputStream unpack(BufferedInputStream packed) throws IOException {
    return switch (this) {
      case GZIP -> new GzipStream(packed);
      case BZIP2 -> new BZip2CompressorInputStream(packed, true);
      case XZ -> new XZCompressorInputStream(packed, true, decoderKilobytes());
      case ZSTD -> new ZstdInputStreamNoFinalizer(packed).setLongMax(ZSTD_WINDOW_LOG);
      case ZIP -> new ZipStream(packed);
      case UTF_8_MARKED, UTF_32, UTF_16, PLAIN -> packed;
    };
  }

  /** Half of the heap, which is as much as a decoder may ask for. */
  static int decoderKilobytes() {
    return (int) (Runtime.getRuntime().maxMemory() >> 11);
  }

  /** Words for a message, such as "a gzip archive". */
  public String description() {
    return description;
  }

  /** The fault of an archive that cannot be unpacked to its end. */
  public String damage() {
    return "expected " + description + ", found one that is cut or damaged";
  }

  public boolean isArchive() {
    return !isSplittable() && mark() == Mark.NONE;
  }

  /** Whether the file's own bytes are the text, so that it can be read from any offset. */
  public boolean isSplittable() {
    return this == PLAIN || this == UTF_8_MARKED;
  }

  Mark mark() {
    return switch (this) {
      case UTF_8_MARKED -> Mark.UTF_8;
      case UTF_16 -> Mark.UTF_16;
      case UTF_32 -> Mark.UTF_32;
      default -> Mark.NONE;
    };
  }

  /** Where the text starts in a splittable file. */
  public int textStart() {
    return this == UTF_8_MARKED ? UTF_8.length() : 0;
  }
}
