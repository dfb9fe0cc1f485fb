package dev.casebeam.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;

import dev.casebeam.problem.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds each eight-bytes-at-a-time method to its plain twin. */
class BytesTest {
  private static final byte[] NEAR_BORDERS = {
    0, 9, 10, 13, 14, 31, 32, 33, 47, 48, 49, 53, 57, 58, 127, -128, -112, -97, -96, -80, -65, -64,
    -62, -32, -19, -16, -12, -11, -1
  };

  private final Random random = new Random(1);

  private byte[] randomBytes() {
    byte[] bytes = new byte[32 + Bytes.SLACK];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = NEAR_BORDERS[random.nextInt(NEAR_BORDERS.length)];
    }
    return bytes;
  }

  @Test
  void scansAsAByteLoopDoes() {
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = randomBytes();
      int start = random.nextInt(8);
      int end = start + random.nextInt(24);
      int bound = List.of(1, 14, 33).get(round % 3);
      assertThat(
          Scan.indexOfBelow(bytes, start, end, bound),
          is(
              IntStream.range(start, end)
                  .filter(i -> (bytes[i] & 0xFF) < bound)
                  .findFirst()
                  .orElse(end)));
      assertThat(
          (long) Scan.countLineEnds(bytes, start, end),
          is(IntStream.range(start, end).filter(i -> Scan.isLineEnd(bytes[i])).count()));
      assertThat(
          (long) Scan.countCharacters(bytes, start, end),
          is(IntStream.range(start, end).filter(i -> (bytes[i] & 0xC0) != 0x80).count()));
      assertThat(
          (long) Scan.leadingDigits(Bytes.getLong(bytes, start)),
          is(
              IntStream.range(start, start + 8)
                  .takeWhile(i -> bytes[i] >= '0' && bytes[i] <= '9')
                  .count()));
    }
  }

  @Test
  void findsAByteAtEveryDistance() {
    for (int distance = 0; distance < 80; distance++) {
      byte[] bytes = ("x".repeat(distance) + " x x " + "x".repeat(120)).getBytes(UTF_8);
      for (int end = 0; end < 90; end++) {
        assertThat(Scan.indexOfBelow(bytes, 0, end, ' ' + 1), is(Math.min(distance, end)));
      }
    }
  }

  @Test
  void copiesEveryLengthAndKeepsWhatIsBefore() {
    for (int length = 0; length <= 30; length++) {
      byte[] source = randomBytes();
      byte[] target = randomBytes();
      byte[] expected = Arrays.copyOf(target, 2 + length);
      System.arraycopy(source, 1, expected, 2, length);
      Bytes.copy(source, 1, target, 2, length);
      assertThat(Arrays.copyOf(target, 2 + length), is(expected));
    }
  }

  @Test
  void parsesAsTheLibraryDoes() {
    for (int round = 0; round < 2_000; round++) {
      String digits =
          random
              .ints(1 + round % 18, 0, 10)
              .mapToObj(Integer::toString)
              .collect(Collectors.joining());
      assertThat(
          Scan.decimal(("7" + digits + "77777777").getBytes(UTF_8), 1, digits.length()),
          is(Long.parseLong(digits)));
    }
  }

  @Test
  void judgesUtf8AsTheLibraryDoes() {
    for (int round = 0; round < 30_000; round++) {
      byte[] bytes = randomBytes();
      int width =
          IntStream.rangeClosed(1, 4)
              .filter(length -> decodes(bytes, length))
              .findFirst()
              .orElse(0);
      assertThat(Scan.characterWidth(bytes, 0, 4), is(width));
    }
  }

  private static boolean decodes(byte[] bytes, int length) {
    return !UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(bytes, 0, length), CharBuffer.allocate(8), true)
        .isError();
  }

  @Test
  void quotesWithoutControlCharacters() {
    byte[] text = "a\u001B[2J\t\u202Eé".getBytes(UTF_8);
    assertThat(Quote.of(text, 0, text.length), is("\"a\\u001B[2J\\t\\u202Eé\""));
    assertThat(Quote.of(text, 0, text.length - 1), endsWith("\\xC3\""));
    assertThat(
        Quote.of("x".repeat(99).getBytes(UTF_8), 0, 99), is("\"" + "x".repeat(24) + "...\""));
  }
}
