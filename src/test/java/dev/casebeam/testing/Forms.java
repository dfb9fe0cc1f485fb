package dev.casebeam.testing;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** The encodings and archives that a text may be saved in. */
public enum Forms {
  PLAIN,
  MARKED,
  UTF16_LITTLE,
  UTF16_BIG,
  UTF32_LITTLE,
  UTF32_BIG,
  GZIP,
  BZIP2,
  XZ,
  ZSTD,
  GZIP_OF_UTF16,
  BGZIP,
  ZIP;

  /** An archive gets two members, whose border may lie inside a character. */
  public byte[] save(String text) throws IOException {
    return switch (this) {
      case PLAIN -> text.getBytes(UTF_8);
      case MARKED -> ("\uFEFF" + text).getBytes(UTF_8);
      case UTF16_LITTLE -> ("\uFEFF" + text).getBytes(UTF_16LE);
      case UTF16_BIG -> ("\uFEFF" + text).getBytes(UTF_16BE);
      case UTF32_LITTLE -> ("\uFEFF" + text).getBytes("UTF-32LE");
      case UTF32_BIG -> ("\uFEFF" + text).getBytes("UTF-32BE");
      case GZIP, BZIP2, XZ, ZSTD -> inTwoMembers(text.getBytes(UTF_8));
      case BGZIP -> bgzip(text.getBytes(UTF_8), 1 + Math.min(text.length() / 5, 60_000));
      case ZIP -> zip("text", text);
      case GZIP_OF_UTF16 -> GZIP.inTwoMembers(UTF16_LITTLE.save(text));
    };
  }

  /** Packs the bytes as one member of this kind of archive. */
  public byte[] pack(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (this) {
          case BZIP2 -> new BZip2CompressorOutputStream(packed, 1);
          case XZ -> new XZCompressorOutputStream(packed, 0);
          case ZSTD -> new ZstdOutputStream(packed).setChecksum(true);
          default -> new GZIPOutputStream(packed);
        }) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /**
   * As bgzip writes: members of {@code size} bytes of text that state their size, and an empty one.
   */
  public static byte[] bgzip(byte[] text, int size) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int from = 0; from < text.length + size; from += size) {
      byte[] member =
          GZIP.pack(
              Arrays.copyOfRange(
                  text, Math.min(from, text.length), Math.min(from + size, text.length)));
      int lastByte = member.length + 7;
      members.write(HexFormat.of().parseHex("1f8b08040000000000ff060042430200"));
      members.write(new byte[] {(byte) lastByte, (byte) (lastByte >> 8)});
      members.write(member, 10, member.length - 10);
    }
    return members.toByteArray();
  }

  /** A zip archive, from each file's name and then its text. */
  public static byte[] zip(String... namesAndTexts) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(archive)) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[i]));
        out.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return archive.toByteArray();
  }

  private byte[] inTwoMembers(byte[] bytes) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(pack(Arrays.copyOf(bytes, bytes.length / 2)));
    members.write(pack(Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length)));
    return members.toByteArray();
  }
}
