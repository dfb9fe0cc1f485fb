package dev.casebeam.internal.gcp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.internal.text.TextSource;
import dev.casebeam.testing.FakeGcs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Downloads and uploads: the requests that they make, and what they survive. */
class GcsTransferTest {
  private static final String FILE = "gs://one/file";
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;

  private FakeGcs gcs;
  private GcsStore store;

  @BeforeEach
  void start() throws IOException {
    gcs = new FakeGcs("one");
    GcsOptions options =
        PipelineOptionsFactory.fromArgs(gcs.arguments().toArray(String[]::new))
            .as(GcsOptions.class);
    // Not a size that the service takes, so it has to be rounded up to 512 KiB.
    options.setGcsUploadBufferSizeBytes(500_000);
    store = new GcsStore(options, Long.MAX_VALUE);
  }

  @AfterEach
  void stop() {
    gcs.close();
  }

  @ParameterizedTest
  @CsvSource({"100, 1, 65536", "1000000, 3, 1376256", "67108864, 12, 72679424"})
  void asksForLittleMoreThanIsRead(int length, int requests, long bytes) throws IOException {
    byte[] content = random(length + 20 * MIB);
    gcs.put(FILE, content);

    byte[] read = new byte[length];
    try (TextSource in = store.open(FILE)) {
      for (int at = 0; at < length; ) {
        at += in.read(MIB + at, read, at, length - at);
      }
    }
    assertArrayEquals(Arrays.copyOfRange(content, MIB, MIB + length), read);

    assertThat(gcs.requests("alt=media"), hasSize(requests));
    assertThat(gcs.bytesDownloaded(), lessThanOrEqualTo(bytes));
  }

  @Test
  void resumesADownloadThatIsRefusedAndThenBreaksOff() throws IOException {
    byte[] content = random(MIB);
    gcs.put(FILE, content);
    gcs.fail("alt=media", 1, 503);
    gcs.cutOff("alt=media", 2);

    try (InputStream in = store.read(FILE)) {
      assertArrayEquals(content, in.readAllBytes());
    }
  }

  @Test
  void refusesAReplyThatIsNotTheRange() throws IOException {
    gcs.put(FILE, random(MIB));
    gcs.fail("alt=media", 1, 200);

    try (InputStream in = store.read(FILE)) {
      assertThat(
          assertThrows(IOException.class, in::read).getMessage(),
          containsString("not the range that was asked for"));
    }
  }

  @Test
  void neverMixesTwoGenerations() throws IOException {
    gcs.put(FILE, random(MIB));

    try (InputStream in = store.read(FILE)) {
      in.readNBytes(10);
      gcs.put(FILE, new byte[MIB]);

      assertThat(
          assertThrows(IOException.class, in::readAllBytes).getMessage(),
          equalTo(FILE + " changed while it was being read"));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "524287, 1", "524289, 2", "1048576, 3", "1048577, 3"})
  void uploadsInChunksWhatIsLargerThanOne(int length, int chunks) throws IOException {
    byte[] content = random(length);

    store.replace(FILE, out -> out.write(content));

    assertArrayEquals(content, gcs.get(FILE));
    assertThat(gcs.requests("^PUT"), hasSize(chunks));
    assertThat(gcs.contentType(FILE), equalTo("text/plain; charset=utf-8"));
  }

  @Test
  void resumesAnUploadFromWhatTheServerHas() throws IOException {
    byte[] content = random(2 * MIB);
    gcs.setBytesPerChunk(256 * KIB);
    gcs.fail("uploadType=resumable", 1, 429);
    gcs.failAfterwards("^PUT", 1, 503);

    store.replace(FILE, out -> out.write(content));

    assertArrayEquals(content, gcs.get(FILE));
  }

  @Test
  void failsAndPublishesNothingIfTheServerKeepsHalfOfTheLastChunk() {
    gcs.setBytesPerChunk(256 * KIB);

    assertThrows(IOException.class, () -> store.replace(FILE, out -> out.write(random(912 * KIB))));

    assertThat(gcs.names(), empty());
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 512 * KIB, MIB + 9})
  void bytesThatChangedOnTheWayNeverGoLive(int length) {
    gcs.put(FILE, "older");
    gcs.garbleUploads();

    assertThat(
        assertThrows(IOException.class, () -> store.replace(FILE, out -> out.write(random(length))))
            .getMessage(),
        containsString("CRC32C"));
    assertThat(gcs.text(FILE), equalTo("older"));
    assertThat(gcs.names(), hasSize(1));
  }

  @Test
  void anUploadOfOneRequestOutlastsALostReply() throws IOException {
    gcs.failAfterwards("uploadType=multipart", 1, 503);

    store.replace(FILE, out -> out.write('x'));

    assertThat(gcs.text(FILE), equalTo("x"));
  }

  @Test
  void closingAFailedUploadPublishesNothing() throws IOException {
    gcs.fail("^PUT", 1, 410);

    try (OutputStream out = store.write(FILE)) {
      assertThrows(IOException.class, () -> out.write(new byte[MIB]));
    }

    assertThat(gcs.names(), empty());
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }
}
