package dev.casebeam.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.casebeam.testing.Launched;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStoreTest {
  @TempDir Path folder;
  private final LocalStore store = new LocalStore();

  @Test
  void aChangeShowsEvenIfTheTimeIsSetBack() throws IOException {
    Instant time = Instant.parse("2020-02-03T04:05:06Z");
    Path file =
        Files.setLastModifiedTime(
            Files.writeString(folder.resolve("x"), "old"), FileTime.from(time));
    Store.Status old = store.status(file.toString());

    store.replace(file.toString(), out -> out.write("new".getBytes(UTF_8)));
    Files.setLastModifiedTime(file, FileTime.from(time));

    assertThat(store.status(file.toString()).version(), not(old.version()));
    assertThat(store.status(folder.toString()), is(nullValue()));
    assertThat(store.status(file + "/below"), is(nullValue()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void publishesTwiceToNewOldAndLinkedNames(int parts) throws Exception {
    shell("echo older >old; ln old twin; ln -s made/here dangling");
    for (String name : List.of("new", "sub/new", "old", "dangling")) {
      publish(name, parts);
      publish(name, parts);
    }
    assertThat(shell("cat new sub/new old made/here twin"), is("p".repeat(4 * parts) + "older\n"));
  }

  @Test
  void aPipeIsWrittenToAndStays() throws Exception {
    shell("mkfifo pipe");
    try (Launched reader = new Launched(Launched.shell(folder, "cat pipe; test -p pipe"))) {
      publish("pipe", 1);
      assertThat(reader.await(), is(new Launched.Result(0, "p", "")));
    }
  }

  @Test
  void aLoopOfLinksIsNotReplaced() throws Exception {
    shell("ln -s loop loop");
    assertThat(
        assertThrows(IOException.class, () -> publish("loop", 1)).getMessage(),
        containsString("Too many levels of symbolic links"));
  }

  @Test
  void rootLeavesAFileToItsOwner() throws Exception {
    assumeTrue(shell("id -u").equals("0\n"), "only root can give a file away");
    shell("touch a b; chown 1234:5678 a b; chmod 640 a b");

    publish("a", 1);
    store.replace(folder + "/b", out -> out.write('r'));

    assertThat(shell("stat -c '%u:%g %a %s' a b"), is("1234:5678 640 1\n".repeat(2)));
  }

  @Test
  void aNameThatIsNotUtf8IsFoundAndExplained() throws Exception {
    shell("mkdir $'d\\xe9'; touch $'d\\xe9/a.in'");
    String file = store.match(folder + "/*/*.in").get(0);

    assertThat(
        assertThrows(IOException.class, () -> store.status(file)).getMessage(),
        containsString("not UTF-8"));
  }

  @Test
  void aDeletedFolderStaysGoneWhileThreadsWriteOn() throws Exception {
    String work = folder + "/work";
    CountDownLatch busy = new CountDownLatch(200);
    Callable<Void> writer =
        () -> {
          while (true) {
            store.write(Locations.unique(work + "/inner", "part-")).close();
            busy.countDown();
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<Future<Void>> writers = Stream.generate(() -> pool.submit(writer)).limit(4).toList();
    pool.shutdown();
    busy.await();

    store.deleteFolder(work);

    for (Future<Void> stopped : writers) {
      assertThrows(ExecutionException.class, stopped::get);
    }
    assertThat(TestFiles.names(folder), is(empty()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, Draft.SMALL_BYTES + 1})
  void aWriteProtectedFileStays(int size) throws Exception {
    shell("echo old >out; chmod 444 out");

    assertThrows(AccessDeniedException.class, () -> publishPart("out", size, null));
    assertThrows(AccessDeniedException.class, () -> store.delete(List.of(folder + "/out")));

    assertThat(shell("cat out"), is("old\n"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, Draft.SMALL_BYTES + 1})
  void outputsAreAsOpenAsAShellWouldLeaveThem(int size) throws Exception {
    assumeTrue(!shell("command -v setfacl; true").isEmpty(), "needs the package acl");
    shell(
        """
        mkdir team; touch named team/plain; chmod 600 named; chmod 640 team/plain
        setfacl -m u:1234:r named; setfacl -d -m u:4321:rw,o::- team
        touch model team/model
        """);
    String expected = shell("getfacl -cn named team/plain model team/model");

    for (String name : List.of("named", "team/plain", "new", "team/new")) {
      publishPart(name, size, null);
    }

    assertThat(shell("getfacl -cn named team/plain new team/new"), is(expected));
  }

  @Test
  void temporaryFoldersArePrivateAndAClustersAreAsOpenAsTheirParent() throws Exception {
    shell("mkdir -m 2770 team");
    WorkFolder own = WorkFolder.in(folder + "/new", false);
    WorkFolder shared = WorkFolder.in(folder + "/team", true);
    store.write(own.inner().file("part")).close();
    store.write(shared.inner().file("part")).close();
    List<String> drafts = new ArrayList<>();

    store.replace(folder + "/out", out -> drafts.add(temporaryModes()));
    store.replace(folder + "/out", out -> drafts.add(temporaryModes()));

    assertThat(drafts, contains("rw-------", "rwx------"));
    assertThat(shell("stat -c %a new/.c* team/.c* team/.c*/work"), is("700\n2770\n2770\n"));
    assertThat(shell("mkdir model; stat -c %a new"), is(shell("stat -c %a model")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo more >>out",
        ": >out",
        "cp -a other out",
        "cp other out",
        "touch -r out time; printf x | dd of=out conv=notrunc; touch -r time out"
      })
  void aLabelLastsUntilTheFileChanges(String change) throws Exception {
    assumeTrue(Files.getFileStore(folder).supportsFileAttributeView("user"));
    shell("printf q >other");
    for (int size : List.of(Draft.SMALL_BYTES + 1, 1)) {
      publishPart("out", size, "older");
      publishPart("out", size, null);
      assertThat(store.label(folder + "/out"), is(nullValue()));

      publishPart("out", size, "made by a");
      store.sync(List.of(folder + "/out", "/dev/null"));
      assertThat(store.label(folder + "/out"), is("made by a"));

      shell(change);
      assertThat(store.label(folder + "/out"), is(nullValue()));
    }
  }

  @Test
  void aLeaseDeletesAllItsFolders() throws IOException {
    WorkFolder other = WorkFolder.in(folder.toString(), false);
    PrintStream err = new PrintStream(OutputStream.nullOutputStream());
    try (WorkFolder.Lease lease = WorkFolder.in(folder.toString(), false).lease(store, err)) {
      lease.also(other);
      store.write(lease.folder().file("part")).close();
      store.write(other.file("rows")).close();
    }

    assertThat(TestFiles.names(folder), is(empty()));
  }

  private String temporaryModes() throws IOException {
    String draft = store.startingWith(folder + "/" + Locations.TEMPORARY_PREFIX).get(0);
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(draft)));
  }

  /** Twice, as a step that is retried does, and from a work folder that is then deleted. */
  private void publishPart(String name, int size, String label) throws IOException {
    WorkFolder work = WorkFolder.in(folder.toString(), false);
    try (OutputStream out = store.write(work.file("part"))) {
      out.write(new byte[size]);
    }
    store.publish(List.of(work.file("part")), folder + "/" + name, work.path(), label);
    store.publish(List.of(work.file("part")), folder + "/" + name, work.path(), label);
    work.delete(store);
  }

  private void publish(String name, int count) throws IOException {
    String part = Locations.unique(folder + "/work", "part-");
    try (OutputStream out = store.write(part)) {
      out.write('p');
    }
    store.publish(Collections.nCopies(count, part), folder + "/" + name, folder + "/work", null);
  }

  private String shell(String script) throws Exception {
    Launched.Result result = Launched.run(Launched.shell(folder, script));
    assertThat(result.err(), result.status(), is(0));
    return result.out();
  }
}
