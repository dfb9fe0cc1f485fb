package dev.casebeam.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.casebeam.testing.FakeGcs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store that can reach {@code gs://} must do. */
public abstract class RemoteStoreContract {
  protected FakeGcs gcs;
  protected PipelineOptions options;
  protected Store store;

  protected abstract Store createStore();

  @BeforeEach
  final void start() throws IOException {
    gcs = new FakeGcs("one", "two");
    options = PipelineOptionsFactory.fromArgs(gcs.arguments().toArray(String[]::new)).create();
    FileSystems.setDefaultPipelineOptions(options);

    store = createStore();
  }

  @AfterEach
  final void stop() {
    gcs.close();
  }

  @Test
  final void takesANameWithBracketsAsItIs() throws IOException {
    String file = "gs://one/run[1]/a[bc].in";
    gcs.put("gs://one/run1/ab.in", "what the pattern would match");
    assertThat(store.status(file), nullValue());

    try (OutputStream out = store.write(file)) {
      out.write("text".getBytes(UTF_8));
    }
    assertThat(store.status(file).size(), equalTo(4L));
    assertThat(new String(read(file), UTF_8), equalTo("text"));
    assertThat(store.startingWith("gs://one/run[1]/a["), contains(file));

    store.delete(List.of(file, "gs://one/never-there"));
    assertThat(gcs.names(), contains("gs://one/run1/ab.in"));
  }

  @Test
  final void aRewrittenFileHasAnotherVersion() throws IOException {
    gcs.put("gs://one/x", "old");
    Store.Status old = store.status("gs://one/x");
    gcs.put("gs://one/x", "new");

    assertThat(store.status("gs://one/x").version(), not(equalTo(old.version())));
  }

  @Test
  final void aFailedReplacementLeavesTheOlderFile() throws IOException {
    store.replace("gs://one/x", out -> out.write('a'));

    assertThrows(
        IOException.class,
        () ->
            store.replace(
                "gs://one/x",
                out -> {
                  try (out) {
                    out.write('b');
                    throw new IOException("the source broke");
                  }
                }));

    assertThat(gcs.names(), contains("gs://one/x"));
    assertThat(gcs.text("gs://one/x"), equalTo("a"));
  }

  @Test
  final void publishesTwiceAndThenDeletesOnlyTheWorkFolder() throws IOException {
    String work = "gs://one/[out]/work";
    List<String> parts = List.of(work + "/b", work + "/deeper/a");
    gcs.put(parts.get(0), "1");
    gcs.put(parts.get(1), "2");
    gcs.put(work + "ed", "a neighbour");

    store.publish(parts, "gs://one/all", work, null);
    store.publish(parts, "gs://one/all", work, null);
    store.publishEach(parts, List.of("gs://one/s0", "gs://one/s1"), work);
    store.deleteFolder(work);

    assertThat(
        gcs.names().stream().map(gcs::text).toList(), contains("a neighbour", "12", "1", "2"));
  }

  @Test
  final void readsAPatternAsForLocalFiles() throws IOException {
    List.of("a.in", "c.in", "d/b.in", ".casebeam-1/a.in")
        .forEach(name -> gcs.put("gs://one/" + name, ""));

    assertThat(
        store.match("gs://one/**/{a,b}.in"),
        containsInAnyOrder("gs://one/a.in", "gs://one/d/b.in"));
  }

  @Test
  final void matchesAcrossPages() throws IOException {
    List.of("a.in", "b.ans", "c.in", "d/e.in", "f.in")
        .forEach(name -> gcs.put("gs://one/" + name, ""));
    gcs.setPageSize(1);

    assertThat(
        store.match("gs://one/*.in"),
        containsInAnyOrder("gs://one/a.in", "gs://one/c.in", "gs://one/f.in"));
  }

  protected final byte[] read(String file) throws IOException {
    try (InputStream in = store.read(file)) {
      return in.readAllBytes();
    }
  }
}
