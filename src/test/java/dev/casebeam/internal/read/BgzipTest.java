package dev.casebeam.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.nullValue;

import dev.casebeam.internal.text.Bgzip;
import dev.casebeam.testing.Forms;
import dev.casebeam.testing.MemoryFiles;
import dev.casebeam.testing.Reading;
import dev.casebeam.testing.Setup;
import dev.casebeam.testing.Stages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bgzip file is cut like plain text, and reads as it does from start to end. */
class BgzipTest {
  private static final String CASE = "1 2 3 4 5 6 7 8 9\n" + "klor\nx\n".repeat(4);
  private static final int LAST_MEMBER_BYTES = 28;

  @TempDir Path folder;

  @BeforeAll
  static void registerFileSystems() {
    MemoryFiles.register();
  }

  @Test
  void isCutIntoRangesThatCarryLittle() throws IOException {
    byte[] saved = bgzip("\uFEFF" + CASE.repeat(500), 20);
    assertThat(
        Reading.split("mobitel", saved, 2_000),
        is(Reading.sequential("mobitel", CASE.repeat(500))));

    List<ReadStage.Range> ranges =
        new Stages().survey(Reading.input("mobitel", false), Setup.DEFAULT.withSplitSize(2_000));
    assertThat(ranges.size(), greaterThan(10));
    for (ReadStage.Range range : ranges) {
      assertThat(((Origin.Members) range.text().origin()).known().size(), lessThanOrEqualTo(16));
    }
  }

  @Test
  void readsAlikeWhereverItIsCutOrDamaged() throws IOException {
    byte[] saved = bgzip(CASE.repeat(2), 35);
    String answer = Reading.sequential("mobitel", saved).answer();
    for (int at = 0; at < saved.length; at++) {
      readAlike(Arrays.copyOf(saved, at));
      byte[] damaged = saved.clone();
      damaged[at] = (byte) (damaged[at] == 0 ? 1 : 0);
      assertThat("at " + at, readAlike(damaged).answer(), anyOf(nullValue(), is(answer)));
    }
  }

  @Test
  void mayBeJoinedOrPadded() throws IOException {
    byte[] saved = bgzip(CASE, 9);
    Reading twice = Reading.sequential("mobitel", CASE + CASE);

    assertThat(readAlike(ArrayUtils.addAll(saved, saved)), is(twice));
    assertThat(readAlike(ArrayUtils.addAll(saved, Forms.GZIP.save(CASE))), is(twice));
    assertThat(readAlike(Arrays.copyOf(bgzip(CASE + CASE, 9), 1_000)), is(twice));
  }

  @Test
  void isAFaultWithoutItsLastMember() throws IOException {
    byte[] saved = bgzip(CASE, 9);
    byte[] cut = Arrays.copyOf(saved, saved.length - LAST_MEMBER_BYTES);

    assertThat(readAlike(cut).answer(), nullValue());
    assertThat(readAlike(cut).messages(), contains(containsString(Bgzip.NO_LAST_MEMBER)));
  }

  private Reading readAlike(byte[] saved) throws IOException {
    Reading whole = Reading.sequential("mobitel", saved);
    assertThat(Reading.split("mobitel", saved, 13), is(whole));
    assertThat(
        Reading.inPlace("mobitel", saved, Setup.DEFAULT.withSplitSize(13), 2, folder), is(whole));
    return whole;
  }

  private static byte[] bgzip(String text, int size) throws IOException {
    return Forms.bgzip(text.getBytes(UTF_8), size);
  }
}
