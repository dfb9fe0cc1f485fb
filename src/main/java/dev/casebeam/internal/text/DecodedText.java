package dev.casebeam.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.text.TextSource.Packing;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A stream in any {@link Encoding}, as plain text that is read once from start to end. Damage ends
 * the text and is kept in {@link #damage}; only broken I/O throws.
 *
 * <p>A decoder that meets damage drops the text that it made in that call. So it is always given
 * and asked for chunks of one size, and a damaged text ends in the same place for every reader.
 */
public final class DecodedText extends BulkInput implements TextSource {
  /** An archive may lie in another, as after an upload that compresses. One may hold itself. */
  private static final int MAX_LAYERS = 3;

  private static final int CHUNK_BYTES = 1 << 14;

  private final Encoding encoding;
  private final ByteBuffer unpacked;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private InputStream bytes;
  private @Nullable CharsetDecoder wide;
  private @Nullable GzipStream gzip;
  private @Nullable String damage;
  private boolean ended;
  private Mark mark;
  private boolean bgzip;
  private long offset;

  /** Unpacks and decodes {@code saved}, which {@link #close} closes. */
  public static DecodedText of(InputStream saved) throws IOException {
    return new DecodedText(saved, true);
  }

  /** Unpacks {@code saved}, and leaves its byte-order mark and character encoding as they are. */
  public static DecodedText unpackedOnly(InputStream saved) throws IOException {
    return new DecodedText(saved, false);
  }

  private DecodedText(InputStream saved, boolean decode) throws IOException {
    bytes = saved;
    encoding = peek();
    unpacked = ByteBuffer.allocate(encoding.isSplittable() ? 0 : CHUNK_BYTES);
    mark = encoding.mark();
    if (!encoding.isSplittable()) {
      bytes = inWholeChunks(bytes);
      notingDamage(() -> unpackLayers(decode));
    } else if (decode) {
      bytes.readNBytes(encoding.textStart());
    }
  }

  private Encoding peek() throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, Encoding.HEAD_BYTES);
    byte[] head = in.readNBytes(Encoding.HEAD_BYTES);
    in.unread(head);
    bytes = in;
    return Encoding.of(head);
  }

  private void unpackLayers(boolean decode) throws IOException {
    Encoding layer = encoding;
    for (int depth = 0; depth < MAX_LAYERS && layer.isArchive(); depth++) {
      bytes = layer.unpack(new BufferedInputStream(bytes, CHUNK_BYTES));
      gzip = bytes instanceof GzipStream members ? members : gzip;
      layer = peek();
      bgzip = depth == 0 && gzip != null && gzip.isBgzip() && layer.isSplittable();
    }
    if (decode) {
      bytes.readNBytes(layer.textStart());
      mark = layer.mark();
      boolean isWide = mark != Mark.NONE && mark != Mark.UTF_8;
      wide = isWide ? Charset.forName(mark.charsetName()).newDecoder() : null;
    }
  }

  public Mark mark() {
    return mark;
  }

  /** Whether the file starts as a bgzip archive of UTF-8 text. */
  public boolean isBgzip() {
    return bgzip;
  }

  /** The outermost encoding. */
  public Encoding encoding() {
    return encoding;
  }

  @Override
  public int read(long offset, byte[] into, int start, int count) throws IOException {
    if (offset != this.offset) {
      throw new IllegalStateException("a stream is read in order, not at " + offset);
    }
    int read;
    do {
      read =
          encoding.isSplittable()
              ? bytes.read(into, start, count)
              : readDecoded(into, start, count);
    } while (read == 0);
    this.offset += Math.max(read, 0);
    return read;
  }

  @Override
  public int read(byte[] into, int start, int count) throws IOException {
    return count == 0 ? 0 : read(offset, into, start, count);
  }

  private int readDecoded(byte[] into, int start, int count) throws IOException {
    if (!chunk.hasRemaining()) {
      if (ended || damage != null) {
        return -1;
      }
      notingDamage(this::decodeChunk);
    }
    int taken = Math.min(count, chunk.remaining());
    chunk.get(into, start, taken);
    return taken;
  }

  private void decodeChunk() throws IOException {
    int count = bytes.read(unpacked.array(), unpacked.position(), unpacked.remaining());
    ended = count < 0;
    if (wide == null) {
      chunk = ByteBuffer.wrap(unpacked.array(), 0, Math.max(count, 0));
      return;
    }
    // Not a Reader, which would lose the characters just before a malformed one.
    CharBuffer characters = CharBuffer.allocate(CHUNK_BYTES / 2);
    unpacked.position(unpacked.position() + Math.max(count, 0)).flip();
    if (wide.decode(unpacked, characters, ended).isError()) {
      damage =
          "expected "
              + mark.charsetName()
              + " text, found half a character; the file is cut or damaged";
    }
    unpacked.compact();
    chunk = UTF_8.encode(characters.flip());
  }

  private void notingDamage(IORunnable decoding) throws IOException {
    try {
      decoding.run();
    } catch (MemoryLimitException e) {
      throw e;
    } catch (ZipStream.UnusableZip e) {
      damage = e.getMessage();
    } catch (IOException
        | UncheckedIOException
        | IndexOutOfBoundsException
        | IllegalArgumentException e) {
      // Some decoders wrap whatever is thrown beneath them.
      UncheckedIOException brokenSource =
          ExceptionUtils.throwableOfType(e, UncheckedIOException.class);
      if (brokenSource != null) {
        throw brokenSource.getCause();
      }
      damage = encoding.damage();
    }
  }

  /** Its failures are unchecked, so that they pass the decoders and are not taken for damage. */
  private static InputStream inWholeChunks(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int read(byte[] into, int start, int count) {
        try {
          int read = source.readNBytes(into, start, count);
          return read == 0 && count > 0 ? -1 : read;
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }

      @Override
      public int available() {
        return 0;
      }
    };
  }

  @Override
  public Packing packing() {
    boolean cut = ended && gzip != null && gzip.lacksLastMember();
    return new Packing(!encoding.isSplittable(), damage, cut ? Bgzip.NO_LAST_MEMBER : null);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
