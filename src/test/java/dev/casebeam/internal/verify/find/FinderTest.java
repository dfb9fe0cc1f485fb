package dev.casebeam.internal.verify.find;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.internal.steps.RunScope;
import dev.casebeam.internal.storage.LocalStore;
import dev.casebeam.internal.storage.Store;
import dev.casebeam.internal.storage.WorkFolder;
import dev.casebeam.internal.text.UsageException;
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
import java.util.stream.Stream;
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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FinderTest {
  private static final int LIMIT = 10_000;
  private static final String OUTSIDE = "this entry's name leads outside the archive";

  @TempDir Path folder;
  @TempDir Path work;
  private Store store = new LocalStore();
  private Naming naming = Naming.USUAL;

  @ParameterizedTest
  @CsvSource({
    "x.in x.ans, x.in=x.ans",
    "x.in x.out, x.in=x.out",
    "x.in x.out x.ans, x.in=x.ans",
    "X.IN x.Out, X.IN=x.Out",
    "x.in.gz x.ans.zst, x.in.gz=x.ans.zst",
    "t.in.1a t.out.1a t.in.1b t.out.1b, t.in.1a=t.out.1a t.in.1b=t.out.1b",
    "t.dummy.in.1 t.dummy.out.1, t.dummy.in.1=t.dummy.out.1",
    "input1.txt OUTPUT1.TXT, input1.txt=OUTPUT1.TXT",
    "input.txt output.txt, input.txt=output.txt",
    "in/x.in out/x.out, in/x.in=out/x.out",
    "IN/x.in Out/x.ans, IN/x.in=Out/x.ans",
    "in/x.in in/x.ans, in/x.in=in/x.ans",
    "input/input00.txt output/output00.txt, input/input00.txt=output/output00.txt",
    "a/x.in b/x.ans, a/x.in>a/x.ans b/x.ans:NO_INPUT",
    "x.in x.ans x.in.bak .y.in .git/z.in __MACOSX/x.in inputs.txt main.cpp, x.in=x.ans",
    "p/data/sample/1.in p/data/sample/1.ans p/submissions/a.out p/data/invalid_output/1.in,"
        + " p/data/sample/1.in=p/data/sample/1.ans",
    "submissions/x.in submissions/x.ans, submissions/x.in=submissions/x.ans",
    "data/invalid_input/1.in data/invalid_input/2.ans, data/invalid_input/1.in:INVALID_INPUT",
    "tests/01 tests/01.a tests/02 tests/02.a, tests/01=tests/01.a tests/02=tests/02.a",
    "in/a out/a in/b.txt out/b.txt, in/a=out/a in/b.txt=out/b.txt",
    "1/in.txt 1/out.txt 2/in.txt 2/out.txt, 1/in.txt=1/out.txt 2/in.txt=2/out.txt",
    "T1/DJ.INP T1/DJ.OUT, T1/DJ.INP=T1/DJ.OUT",
    "input.001 output.001, input.001=output.001",
    "x.in.xz x.ans.xz, x.in.xz=x.ans.xz",
    "a/in/1 a/out/1 b/in/1 b/out/1, a/in/1=a/out/1 b/in/1=b/out/1",
    "v3in/306.IN v3out/306.OUT, v3in/306.IN=v3out/306.OUT",
    "input_files/a input_files/b output_files/a, input_files/a=output_files/a input_files/b>output_files/b",
    "opt-out/01 opt-out/01.a, opt-out/01=opt-out/01.a",
    "01 01.a 02, 01=01.a 02>02.a",
    "x.in x.ans notes1 out.txt, x.in=x.ans",
    "data/secret/1.in data/secret/1.ans data/bad/2.in, data/bad/2.in:INVALID_INPUT data/secret/1.in=data/secret/1.ans",
    // Missing files are named as their neighbours are.
    "x.in.gz, x.in.gz>x.ans",
    "X.IN, X.IN>X.ANS",
    "t.in.2, t.in.2>t.out.2",
    "Input3.txt, Input3.txt>Output3.txt",
    "in/x.in, in/x.in>out/x.out",
    "INPUTS/input1.txt, INPUTS/input1.txt>OUTPUTS/output1.txt",
    "a/x.in a/x.out b/y.in, a/x.in=a/x.out b/y.in>b/y.out",
    "a/x.in a/x.out b/y.in b/z.in b/z.ans, a/x.in=a/x.out b/y.in>b/y.ans b/z.in=b/z.ans",
    "in/x.in ans/x.ans in/y.in, in/x.in=ans/x.ans in/y.in>ans/y.ans",
  })
  void pairsByNameAlikeInFoldersAndArchives(String files, String pairs) throws IOException {
    Object[] entries = Stream.of(files.split(" ")).flatMap(name -> Stream.of(name, "")).toArray();
    TestData.write(folder.resolve("d"), entries);
    TestData.zip(folder.resolve("d.zip"), entries);

    assertThat(describe("d").replaceAll("\\bd/", ""), is(pairs));
    assertThat(describe("d.zip").replace("d.zip/", ""), is(pairs));
    TestData.write(folder, "d.tar", TestData.tar(entries));
    assertThat(describe("d.tar").replace("d.tar/", ""), is(pairs));
  }

  @ParameterizedTest
  @CsvSource({
    "q/%.dat, a/%.res, q/7.dat a/7.res q/8.dat a/9.res, a/9.res:NO_INPUT q/7.dat=a/7.res q/8.dat>a/8.res",
    "%, %.key, x x.key, x=x.key",
    "%/q, %/a, s/t/q.gz s/t/a, s/t/q.gz=s/t/a",
    "ask, tell, ask tell x.in x.ans, ask=tell"
  })
  void pairsByTheNamesThatAreGiven(String input, String expected, String files, String pairs)
      throws IOException {
    naming = Naming.of(input, expected);
    pairsByNameAlikeInFoldersAndArchives(files, pairs);
  }

  @ParameterizedTest
  @CsvSource({"%.q,", "%.q, a", "%.q, %.q", "%%.q, %.a", "../%.q, %.a", "/%.q, %.a"})
  void refusesNamesThatCannotPair(String input, String expected) {
    assertThrows(UsageException.class, () -> Naming.of(input, expected));
  }

  @Test
  void foldersAboveThePathDoNotMakeInputsInvalid() throws IOException {
    TestData.write(folder, "invalid_input/d/x.in", "", "invalid_input/d/x.ans", "");
    assertThat(describe("invalid_input/d"), endsWith("x.ans"));
    assertThat(describe("invalid_input/d/x.in"), endsWith("x.ans"));
    assertThat(describe("invalid_input"), endsWith("INVALID_INPUT"));
  }

  @Test
  void aPackagesProgramsAndStatementsAreNotCountedAsUnread() throws IOException {
    for (String name :
        List.of(
            "problem.yaml",
            "data/secret/1.in",
            "data/secret/1.ans",
            "data/secret/2.inn",
            "submissions/accepted/a.cpp",
            "problem_statement/problem.tex")) {
      TestData.write(folder, name, "");
    }
    assertThat(
        find(List.of(folder.toString())).unread(),
        is("1 file was not recognised as test data: " + folder + "/data/secret/2.inn"));
  }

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
  void letterCaseStillTellsTwoTestsApart() throws IOException {
    TestData.zip(folder.resolve("z.zip"), "A.in", "", "a.in", "", "a.ans", "");
    assertThat(describe("z.zip").replace("z.zip/", ""), is("A.in>A.ans a.in=a.ans"));
  }

  @Test
  void oneHalfFindsTheOtherAndNoPairComesTwice() throws IOException {
    TestData.write(folder, "x.in", "", "x.ans", "", "y.in", "", "in/z.in", "", "out/z.out", "");

    assertThat(describe("x.in"), is("x.in=x.ans"));
    assertThat(describe("x.ans"), is("x.in=x.ans"));
    assertThat(describe("x.in", "x.ans", "./x.in"), is("x.in=x.ans"));
    assertThat(describe("in/z.in"), is("in/z.in=out/z.out"));
    assertThat(describe("in"), is("in/z.in=out/z.out"));
    TestData.write(folder, "v3in/z.in", "", "v3out/z.out", "");
    assertThat(describe("v3in/z.in"), is("v3in/z.in=v3out/z.out"));
  }

  @Test
  void followsLinksButNotInCirclesAndKeepsBrokenOnes() throws IOException {
    TestData.write(folder, "d/x.ans", "");
    Files.createSymbolicLink(folder.resolve("d/loop"), folder.resolve("d"));
    Files.createSymbolicLink(folder.resolve("d/x.in"), folder.resolve("absent"));

    assertThat(troubles(folder.resolve("d")), contains("it is not a file that can be read"));
  }

  @ParameterizedTest
  @CsvSource({
    "/t/dj/cipher/data/x.in, cipher",
    "/t/Cipher-UVa/x.in, cipher-uva",
    "/t/dj/mobitel.ZIP/x.in, mobitel",
    "/t/djs/dj.in,"
  })
  void theNearestFolderNamesTheProblem(String path, String problem) {
    assertThat(DataFile.at(path).problemOfFolder(), is(problem));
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

  private Found find(List<String> paths) throws IOException {
    return new Finder(store, new WorkFolder(work.toString()), LIMIT, naming).find(paths);
  }

  private List<String> troubles(Object path) throws IOException {
    return find(List.of(path.toString())).pairs().stream()
        .map(pair -> pair.input().trouble())
        .map(trouble -> trouble == null ? null : trouble.reason())
        .toList();
  }

  private String describe(String... paths) throws IOException {
    List<String> absolute = Stream.of(paths).map(path -> folder + "/" + path).toList();
    List<Pair> pairs = find(absolute).pairs();
    return String.join(" ", pairs.stream().map(FinderTest::describe).toList())
        .replace(folder + "/", "");
  }

  private static String describe(Pair pair) {
    return pair.input().name()
        + switch (pair.kind()) {
          case WHOLE -> "=" + pair.expected().name();
          case NO_EXPECTED -> ">" + pair.expected().name();
          default -> ":" + pair.kind();
        };
  }
}
