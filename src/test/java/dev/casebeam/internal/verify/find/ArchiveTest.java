package dev.casebeam.internal.verify.find;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.verify.TestData;
import dev.casebeam.testing.Forms;
import dev.casebeam.testing.MemoryFiles;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest extends FinderFixture {
  private static final String OUTSIDE = "this entry's name leads outside the archive";

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "XZ", "ZSTD"})
  void anArchiveIsKnownByItsContent(Forms form) throws IOException {
    TestData.write(folder, "a.pack", form.pack(TestData.tar("./x.in", "", "./x.ans", "")));
    TestData.zip(folder.resolve("b.kpp"), "y.in", "", "y.ans", "");
    TestData.zip(folder.resolve("c.jar"), "Main.class", "");
    assertThat(describe(""), is("a.pack/x.in=a.pack/x.ans b.kpp/y.in=b.kpp/y.ans"));
  }

  @Test
  void aTarThatIsCutAnywhereIsDamaged() throws IOException {
    byte[] tar = TestData.tar("x.in", "1", "x.ans", "2", "y.in", "3", "y.ans", "4");
    for (int length = 0; length <= 8 * 512; length += 256) {
      TestData.write(folder, "t.tar", Arrays.copyOf(tar, length));
      assertThat(troubles(folder), contains(containsString("cut or damaged")));
    }
  }

  /** In Shift JIS, the first of these ends in the byte of a backslash. */
  @Test
  void namesInACodePagePairByTheirBytes() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(
            Files.newOutputStream(folder.resolve("z.zip")), Charset.forName("Shift_JIS"))) {
      for (String name : List.of("表.in", "表.ans", "裏.in", "裏.ans")) {
        zip.putNextEntry(new ZipEntry(name));
      }
    }
    assertThat(
        describe("z.zip").replace("z.zip/", ""),
        is("\\x95\\x5C.in=\\x95\\x5C.ans \\x97\\xA0.in=\\x97\\xA0.ans"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"z.zip", "z.tar"})
  void brokenInputIsNeverCalledDamage(String name) throws IOException {
    Object[] entries = {"x.in", "1", "x.ans", "2"};
    MemoryFiles.register();
    MemoryFiles.reset(1000);
    MemoryFiles.files()
        .put(
            "mem://" + name,
            name.endsWith("tar")
                ? TestData.tar(entries)
                : Files.readAllBytes(TestData.zip(folder.resolve(name), entries)));
    store = RunScope.of(PipelineOptionsFactory.create()).store();
    assertThat(troubles("mem://" + name), contains(nullValue()));
    long operations = MemoryFiles.operations();

    // The first operation finds the file.
    for (long operation = 2; operation <= operations; operation++) {
      MemoryFiles.failAt(operation);
      assertThat(troubles("mem://" + name), contains("it cannot be read: failed on cue"));
    }
  }

  /** An interrupt breaks a file's channel as a failing disk does. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBrokenReadOfALocalZipIsNeverCalledDamage(boolean atAnEntry) throws IOException {
    DataFile zip = DataFile.at(TestData.zip(folder.resolve("z.zip"), "x.in", "1").toString());
    Archive archive = Archive.at(zip, store, new WorkFolder(work.toString()), LIMIT);
    Predicate<DataFile> interrupting =
        entry -> {
          Thread.currentThread().interrupt();
          return true;
        };
    try {
      if (!atAnEntry) {
        Thread.currentThread().interrupt();
      }
      assertThrows(ClosedByInterruptException.class, () -> archive.unpack(interrupting));
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void entriesNeverReachOutside() throws IOException {
    Path zip =
        TestData.zip(
            folder.resolve("d/z.zip"),
            "../a.in",
            "1",
            folder + "/b.in",
            "2",
            "x\\..\\..\\c.in",
            "3");

    assertThat(troubles(zip), contains(OUTSIDE, OUTSIDE, OUTSIDE));
    assertThat(TestFiles.names(folder), contains("d"));
    assertThat(TestFiles.names(work), is(empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "a/1.in b/1.in>../a/1.in, a/1.in=a/1.in b/1.in=a/1.in",
    "x.in>y.in y.in>.raw/z .raw/z, x.in=.raw/z y.in=.raw/z",
    "a/1.in a/up>.. b>a c.in>b/../b/1.in, a/1.in=a/1.in b/1.in=a/1.in c.in=a/1.in",
    "a.in b.in>../a.in c.in>/a.in d.in>d.in e.in>f.in, a.in=a.in b.in=? c.in=? d.in=? e.in=?"
  })
  void linksAreFollowedWithinTheirArchive(String entries, String sources) throws IOException {
    Path zip = folder.resolve("z.zip");
    Path tar = folder.resolve("z.tar");
    try (ZipArchiveOutputStream zipped = new ZipArchiveOutputStream(zip);
        TarArchiveOutputStream tarred = new TarArchiveOutputStream(Files.newOutputStream(tar))) {
      for (String entry : entries.split(" ", -1)) {
        String[] names = entry.split(">", -1);
        boolean link = names.length > 1;
        byte[] content = names[names.length - 1].getBytes(ISO_8859_1);
        ZipArchiveEntry inZip = new ZipArchiveEntry(names[0]);
        inZip.setUnixMode(link ? UnixStat.LINK_FLAG : UnixStat.FILE_FLAG);
        zipped.putArchiveEntry(inZip);
        zipped.write(content);
        zipped.closeArchiveEntry();
        TarArchiveEntry inTar =
            new TarArchiveEntry(names[0], link ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL);
        inTar.setLinkName(link ? names[1] : "");
        inTar.setSize(link ? 0 : content.length);
        tarred.putArchiveEntry(inTar);
        tarred.write(content, 0, (int) inTar.getSize());
        tarred.closeArchiveEntry();
      }
    }
    for (Path archive : List.of(zip, tar)) {
      StringJoiner found = new StringJoiner(" ");
      for (DataFile input : find(List.of(archive.toString())).inputs()) {
        String source = input.trouble() == null ? Files.readString(Path.of(input.file())) : "?";
        found.add(input.name().replace(archive + "/", "") + "=" + source);
      }
      assertThat(found.toString(), is(sources));
    }
  }

  @Test
  void twoEntriesOfOneNameAreRefused() throws IOException {
    TestData.write(folder, "t.tar", TestData.tar("twice.in", "1", "twice.in", "2"));
    assertThat(troubles(folder), contains(containsString("two entries")));
  }

  @Test
  void theLimitCountsAllEntriesAndArchivesInsideThem() throws IOException {
    byte[] half = new byte[LIMIT / 2];
    Path zip = folder.resolve("z.zip");

    assertThat(troubles(TestData.zip(zip, "a.in", half, "a.ans", half)), contains(nullValue()));
    assertThat(
        troubles(TestData.zip(zip, "a.in", half, "a.ans", half, "b.in", "1")),
        contains("the archive unpacks to more than the limit of 10,000 bytes (--maxUnpacked)"));
    assertThat(
        troubles(TestData.zip(zip, "a.in.gz", Forms.GZIP.pack(new byte[LIMIT]))),
        contains(containsString("limit")));
  }

  @ParameterizedTest
  @CsvSource({"10, 12", "16, 7", "24, 7"})
  void anEntryMustHaveItsDeclaredMethodChecksumAndSize(int field, int value) throws IOException {
    Path zip = TestData.zip(folder.resolve("z.zip"), "a.in", new byte[LIMIT / 2], "b.in", "");
    byte[] bytes = Files.readAllBytes(zip);
    int directory = new String(bytes, ISO_8859_1).indexOf("PK\1\2");
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + field, value);

    assertThat(
        troubles(Files.write(zip, bytes)), contains("this entry of the archive is damaged", null));
  }

  @Test
  void aDamagedZipDoesNotHideItsNeighbours() throws IOException {
    TestData.write(folder, "a.zip", "PK", "b.in", "", "b.ans", "");
    assertThat(
        troubles(folder), contains("expected a zip file, found one that is cut or damaged", null));
  }
}
