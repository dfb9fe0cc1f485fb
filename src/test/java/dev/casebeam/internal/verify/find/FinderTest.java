package dev.casebeam.internal.verify.find;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.internal.text.UsageException;
import dev.casebeam.internal.verify.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FinderTest extends FinderFixture {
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

  @Test
  void twoInputsThatNameOneExpectedFileBothPairWithIt() throws IOException {
    naming = Naming.of("in/%", "%.ans");
    TestData.write(folder, "a/in/b/t", "", "a/b/in/t", "", "a/b/t.ans", "");

    assertThat(describe("a/b", "a"), is("a/b/in/t=a/b/t.ans a/in/b/t=a/b/t.ans"));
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
}
