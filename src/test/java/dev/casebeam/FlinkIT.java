package dev.casebeam;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.casebeam.beam.Batch;
import dev.casebeam.beam.BatchKey;
import dev.casebeam.beam.Cases;
import dev.casebeam.beam.OrderedOutput;
import dev.casebeam.beam.Parsed;
import dev.casebeam.internal.cli.Cli;
import dev.casebeam.internal.storage.Json;
import dev.casebeam.problem.cipher.Cipher;
import dev.casebeam.problem.cipher.Cipher.Message;
import dev.casebeam.problem.cipher.Cipher.Permutation;
import dev.casebeam.testing.Example;
import dev.casebeam.testing.FakeBigQuery;
import dev.casebeam.testing.FakeGcs;
import dev.casebeam.testing.Forms;
import dev.casebeam.testing.Gated;
import dev.casebeam.testing.Launched;
import dev.casebeam.testing.TestFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FlinkIT {
  /** As the kernel's tables have it. */
  private static final String LOOPBACK = "0100007F";

  /** Each account's payments lie in several splits, so only the commit can check their sum. */
  private static final String TREE =
      """
      levels:
        - name: account
          match: 'A (?P<account>.*)'
          fields: {account: string}
          end: {match: 'T (?P<total>.*)', fields: {total: {type: decimal, scale: 2, sum: amount}}}
        - name: note
          match: 'N (?P<tags>.*)'
          fields: {tags: {type: int, list: ',', map: '='}}
        - name: payment
          beside: note
          match: 'P '
          fields:
            _kind: string
            amount: {type: decimal, scale: 2}
            at: timestamp
            codes: {type: int, list: ','}
      """;

  @TempDir Path folder;

  @Test
  void embeddedListensOnLoopbackAloneAndGivesATreesTablesAsSolveDoes() throws Exception {
    Path format = Files.writeString(folder.resolve("bank.yaml"), TREE);
    String account = "A x\nN a=1,b\n" + "P 1.25 2030-05-01T12:00+02 3,4\n".repeat(40) + "T 50\n";
    Path good = Files.write(folder.resolve("good.in"), Forms.GZIP.save(account.repeat(3)));
    Path bad = Files.writeString(folder.resolve("bad.in"), account.replace("T 50", "T 51"));

    Files.writeString(
        folder.resolve("config.yaml"),
        """
        jobmanager.bind-host: 0.0.0.0
        rest.bind-address: 0.0.0.0
        """);
    ProcessBuilder command =
        Launched.casebeam(
            "run",
            format,
            good,
            bad,
            "--rows=all",
            "-o",
            folder + "/out/",
            "-q",
            "--splitSize=500",
            "--runner=FlinkRunner",
            "--flinkConfDir=" + folder);
    Path temp = Files.createDirectory(folder.resolve("temp"));
    command.environment().put("TMPDIR", temp.toString());

    Set<String> listening = new HashSet<>();
    try (Launched run = new Launched(command)) {
      while (!run.process().waitFor(100, TimeUnit.MILLISECONDS)) {
        listening.addAll(listeningHosts(run.process().pid()));
      }
      assertThat(run.await(), is(new Launched.Result(1, "", Cli.run("solve", format, bad).err())));
    }
    assertThat(listening, contains(LOOPBACK));
    assertThat(TestFiles.names(temp), not(hasItem(containsString("flink"))));
    assertThat(TestFiles.names(folder.resolve("out")), contains("account", "note", "payment"));
    for (Map.Entry<String, Integer> table :
        Map.of("account", 3, "note", 3, "payment", 120).entrySet()) {
      Path own = folder.resolve("out").resolve(table.getKey());
      List<String> solved =
          Cli.run("solve", format, good, "--rows=" + table.getKey()).out().lines().toList();
      assertThat(solved, hasSize(table.getValue()));
      assertThat(TestFiles.names(own), contains("good.jsonl"));
      assertThat(Files.readAllLines(own.resolve("good.jsonl")), is(solved));
    }
  }

  @Test
  @Timeout(600)
  void aClusterSharesTheRangesAndSurvivesALostTaskManager() throws Exception {
    Path gate = Files.createDirectory(folder.resolve("gate"));
    Example example = Gated.example(gate, 50_000);
    Path input = Files.write(folder.resolve("x.in"), example.bytes());
    try {
      String address = cluster("start").strip();
      ProcessBuilder command =
          Launched.casebeam(
              "run",
              "gated",
              input,
              "-o",
              folder + "/out/",
              "-q",
              "--splitSize=2k",
              "--runner=FlinkRunner",
              "--flinkMaster=" + address,
              "--parallelism=2");
      try (Launched run = new Launched(Gated.visibleTo(command))) {
        long first = pid("taskmanager-1");
        long second = pid("taskmanager-2");
        run.awaitCondition(() -> Gated.holds(gate, first) && Gated.holds(gate, second));
        for (long pid : List.of(pid("jobmanager"), first, second)) {
          assertThat(listeningHosts(pid), contains(LOOPBACK));
        }
        ProcessHandle.of(first).orElseThrow().destroyForcibly();
        Gated.open(gate);

        assertThat(run.await(), is(new Launched.Result(0, "", "")));
      }
      assertAJobLeftAloneFailsWithItsFault(address);
      assertAStagedProgramRunsOnTheWorkers(address);
      assertATypedPipelineGivesTheBytesOfRun(address);
      assertDeclaredRowsAreAppendedOnceAcrossARestart(address);
    } finally {
      cluster("stop");
    }
    assertThat(Files.readString(folder.resolve("out/x.ans")), is(example.answer()));
    assertThat(TestFiles.names(folder.resolve("out")), contains("x.ans"));
  }

  /** Shares the cluster above, which is slow to start, and restarts a failed job. */
  private void assertAJobLeftAloneFailsWithItsFault(String address) throws Exception {
    Path bad = Files.writeString(folder.resolve("bad.in"), "1 1\nA\nx\n0 0\n");
    Launched.Result run =
        Launched.run(
            Launched.casebeam(
                "run",
                "dj",
                bad,
                "-o",
                folder + "/out/",
                "--noWait",
                "--runner=FlinkRunner",
                "--flinkMaster=" + address,
                "--parallelism=1"));
    assertThat(run.err(), run.out(), matchesPattern("Submitted job: [0-9a-f]{32}\n"));

    String job =
        "http://" + address + "/jobs/" + run.out().substring("Submitted job: ".length()).strip();
    while (!get(job).get("state").asText().matches("FAILED|FINISHED")) {
      Thread.sleep(200);
    }
    assertThat(
        get(job + "/exceptions").get("root-exception").asText(),
        containsString(Cli.run("solve", "dj", bad).err().strip()));
  }

  private void assertAStagedProgramRunsOnTheWorkers(String address) throws Exception {
    Path input = Files.writeString(folder.resolve("staged.in"), "1 1\nA\n1\n".repeat(50) + "0 0\n");
    Path program =
        Files.writeString(folder.resolve("solver"), "#!/bin/sh\nawk '/A/ { print ++n }'\n");
    program.toFile().setExecutable(true);
    Path output = folder.resolve("staged.ans");

    Launched.Result run =
        Launched.run(
            Launched.casebeam(
                "run",
                "dj",
                input,
                "-o",
                output,
                "-q",
                "--splitSize=64",
                "--command=./solver",
                "--stage=" + program,
                "--renumber={}",
                "--runner=FlinkRunner",
                "--flinkMaster=" + address,
                "--parallelism=2"));

    assertThat(run, is(new Launched.Result(0, "", "")));
    assertThat(
        Files.readAllLines(output),
        is(IntStream.rangeClosed(1, 50).mapToObj(String::valueOf).toList()));
  }

  private void assertATypedPipelineGivesTheBytesOfRun(String address) throws IOException {
    Example example = Example.of("cipher", 1, 200, false);
    Path input = Files.write(folder.resolve("typed.in"), example.bytes());
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--runner=FlinkRunner",
                    "--flinkMaster=" + address,
                    "--parallelism=2",
                    fewFilesToStage())
                .create());
    Parsed<Permutation, Message> in =
        pipeline.apply(Cases.parse(Cipher.format()).from(input.toString()).withSplitSize(300));
    in.batches()
        .apply(ParDo.of(new EncodeFn()))
        .apply(OrderedOutput.of(in).to(folder + "/typed.ans"));

    assertThat(pipeline.run().waitUntilFinish(), is(PipelineResult.State.DONE));
    assertThat(
        Files.readString(folder.resolve("typed.ans")), is(Cli.run("run", "cipher", input).out()));
  }

  private void assertDeclaredRowsAreAppendedOnceAcrossARestart(String address) throws Exception {
    Path format =
        Files.writeString(
            folder.resolve("sales.yaml"),
            """
            levels:
              - {name: day, match: 'day (?P<day>.*)', fields: {day: date}}
              - {name: sale, fields: {id: int, price: {type: decimal, scale: 2}, rate: float}}
            """);
    Path input =
        Files.writeString(
            folder.resolve("sales.in"),
            "day 2005-09-06\n9007199254740993 1.5 nan\nday 2005-09-07\n2 30 0.25\n");
    Path output = folder.resolve("sales.jsonl");
    try (FakeGcs gcs = new FakeGcs("bucket");
        FakeBigQuery bigQuery = new FakeBigQuery(gcs)) {
      ProcessBuilder command =
          Launched.casebeam(
              "run",
              format,
              input,
              "-o",
              output,
              "-q",
              "--splitSize=20",
              "--writeDisposition=WRITE_APPEND",
              "--runner=FlinkRunner",
              "--flinkMaster=" + address,
              "--parallelism=1");
      command.command(
          Stream.of(command.command(), bigQuery.arguments()).flatMap(List::stream).toList());
      bigQuery.breakOffAfterLoad();

      assertThat(Launched.run(command), is(new Launched.Result(0, "", "")));
      assertThat(
          bigQuery.columns(), contains("day DATE", "id INTEGER", "price BIGNUMERIC", "rate FLOAT"));
      assertThat(
          bigQuery.rows(),
          contains("2005-09-06|9007199254740993|1.50|NaN", "2005-09-07|2|30.00|0.25"));
      assertThat(gcs.names(), is(empty()));
    }
    assertThat(Files.readString(output), is(Cli.run("solve", format, input).out()));
  }

  /** The tests' whole class path is slow to upload. */
  private static String fewFilesToStage() throws IOException {
    Path lib = Launched.CASEBEAM.getParent().resolveSibling("lib");
    try (Stream<Path> jars = Files.walk(lib)) {
      return Stream.concat(
              Stream.of(Path.of("target/test-classes")),
              jars.filter(
                  jar ->
                      jar.toString()
                          .matches(
                              ".*/(core/(?!.*-direct-)|cluster/beam-runners-(flink|core|java)).*jar")))
          .map(file -> file.toAbsolutePath().toString())
          .collect(Collectors.joining(",", "--filesToStage=", ""));
    }
  }

  private static final class EncodeFn
      extends DoFn<KV<BatchKey, Batch<Permutation, Message>>, KV<BatchKey, List<String>>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      Batch<Permutation, Message> batch = context.element().getValue();
      int[] key = batch.header().targets().stream().mapToInt(target -> target - 1).toArray();
      context.output(
          KV.of(
              context.element().getKey(),
              batch.queries().stream().map(message -> encode(key, message)).toList()));
    }

    private static String encode(int[] key, Message message) {
      int[] plain = message.text().codePoints().toArray();
      int[] encoded = " ".repeat(key.length).chars().toArray();
      for (int from = 0; from < plain.length; from++) {
        int first = from;
        int[] cycle = IntStream.iterate(key[from], at -> at != first, at -> key[at]).toArray();
        int shift = message.rounds().mod(BigInteger.valueOf(cycle.length + 1)).intValue();
        encoded[shift == 0 ? from : cycle[shift - 1]] = plain[from];
      }
      return new String(encoded, 0, encoded.length);
    }
  }

  private static JsonNode get(String address) throws IOException {
    return Json.MAPPER.readTree(URI.create(address).toURL());
  }

  private long pid(String name) throws IOException {
    return Long.parseLong(Files.readString(folder.resolve("cluster/" + name + ".pid")).strip());
  }

  /** The addresses of a process's listening sockets, with IPv4 taken out of IPv6. */
  private static Set<String> listeningHosts(long pid) {
    Path process = Path.of("/proc/" + pid);
    Set<String> hosts = new HashSet<>();
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
      Set<String> open = new HashSet<>();
      for (Path descriptor : descriptors) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // It was no listening socket, since those stay.
        }
      }
      for (String table : List.of("net/tcp", "net/tcp6")) {
        for (String row : Files.readAllLines(process.resolve(table))) {
          String[] cells = row.strip().split(" +", -1);
          if (cells[3].equals("0A") && open.contains("socket:[" + cells[9] + "]")) {
            hosts.add(cells[1].replaceAll("^0{16}FFFF0000|:.*", ""));
          }
        }
      }
    } catch (IOException | DirectoryIteratorException endedOrWithoutIpv6) {
      return hosts;
    }
    return hosts;
  }

  private String cluster(String action) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder("pipelines/flink-cluster", action, folder + "/cluster");
    command
        .environment()
        .put("CASEBEAM_HOME", Launched.CASEBEAM.getParent().getParent().toString());
    // These three end too soon to gain from the optimizing compiler.
    command.environment().put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    command.environment().put("FLINK_PORT", Integer.toString(twoFreePorts()));
    Launched.Result result = Launched.run(command);
    assertThat(result.err(), result.status(), is(0));
    return result.out();
  }

  /** Below the ephemeral range, so that no outgoing connection takes them meanwhile. */
  private static int twoFreePorts() {
    return IntStream.range(18_081, 19_000)
        .filter(port -> isFree(port) && isFree(port + 1))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
