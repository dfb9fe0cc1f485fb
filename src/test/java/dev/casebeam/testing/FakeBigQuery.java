package dev.casebeam.testing;

import static dev.casebeam.testing.FakeTable.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * BigQuery's JSON API on loopback, for load jobs that read from a {@link FakeGcs}. It has one
 * dataset, and keeps the documented rules. A method that names no table is about {@link #TABLE}.
 */
public final class FakeBigQuery implements AutoCloseable {
  public static final String TABLE = "test-project:cases.answers";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PROJECT = "/bigquery/v2/projects/test-project";
  private static final String LOCATION = "europe-west6";

  private final FakeGcs gcs;
  private final HttpServer server;
  private final Map<String, ObjectNode> jobs = new LinkedHashMap<>();
  private final Deque<String> mishaps = new ArrayDeque<>();
  private final Map<String, FakeTable> tables = new HashMap<>();
  private final Deque<String> refusals = new ArrayDeque<>();
  private String refused = "";
  private boolean breaksOff;

  private record Reply(int status, Object body) {
    static Reply error(int status, String reason, String message) {
      Object errors = List.of(Map.of("reason", reason, "message", message));
      return new Reply(
          status, Map.of("error", Map.of("code", status, "message", message, "errors", errors)));
    }
  }

  public FakeBigQuery(FakeGcs gcs) throws IOException {
    this.gcs = gcs;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  /**
   * The options that load {@link #TABLE} here. They have the {@link FakeGcs} too, or Google's would
   * be called.
   */
  public List<String> arguments() {
    List<String> all = new ArrayList<>(gcs.arguments());
    all.addAll(List.of("--table=" + TABLE, "--tempLocation=gs://bucket/temp", endpointArgument()));
    return all;
  }

  public String endpointArgument() {
    return "--bigQueryEndpoint=" + endpoint();
  }

  /** Beam's options for both servers. */
  public PipelineOptions options() {
    PipelineOptions options =
        PipelineOptionsFactory.fromArgs(gcs.arguments().toArray(String[]::new)).create();
    options.setTempLocation("gs://bucket/temp");
    options.as(BigQueryOptions.class).setBigQueryEndpoint(endpoint());
    return options;
  }

  private String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  /** The table of this name in the dataset, which need not exist yet. */
  public synchronized FakeTable table(String name) {
    return tables.computeIfAbsent(name, unused -> new FakeTable());
  }

  /** See {@link FakeTable#create}. */
  public void create(String... columns) {
    table("answers").create(columns);
  }

  /**
   * Answers the next requests with status 403, each for one of BigQuery's reasons.
   *
   * @param request a pattern such as {@code POST /jobs}; a job that is not there is never refused
   */
  public synchronized void refuse(String request, List<String> reasons) {
    refused = request;
    refusals.addAll(reasons);
  }

  /**
   * Makes the next load jobs fail, each for one of BigQuery's reasons. An empty one lets its job
   * pass.
   */
  public synchronized void failLoads(String... reasons) {
    mishaps.addAll(List.of(reasons));
  }

  /** Carries out the next load, but gives a reply that fails the step which asked for it. */
  public synchronized void breakOffAfterLoad() {
    breaksOff = true;
  }

  /** Null if there is no table. */
  public JsonNode schema() {
    return table("answers").schema();
  }

  /** See {@link FakeTable#columns}. */
  public List<String> columns() {
    return table("answers").columns();
  }

  /** See {@link FakeTable#rows}. */
  public List<String> rows() {
    return table("answers").rows();
  }

  /** The configuration of each job that was started. */
  public synchronized List<JsonNode> loads() {
    return jobs.values().stream().map(job -> job.at("/configuration/load")).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private synchronized void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = answer(exchange);
      byte[] body = JSON.writeValueAsString(reply.body()).getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().replace(PROJECT, "");
    ObjectNode job = jobs.get(path.replace("/jobs/", ""));
    if (!refusals.isEmpty()
        && (exchange.getRequestMethod() + " " + path).matches(refused)
        && (job != null || !path.startsWith("/jobs/"))) {
      return Reply.error(403, refusals.remove(), "refused on demand");
    }
    if (path.equals("/datasets/cases")) {
      return new Reply(200, Map.of("location", LOCATION));
    }
    FakeTable table = tables.get(path.replace("/datasets/cases/tables/", ""));
    if (table != null && table.schema() != null) {
      return new Reply(200, table.resource());
    }
    if (path.equals("/jobs")) {
      InputStream body = exchange.getRequestBody();
      boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
      return start((ObjectNode) JSON.readTree(zipped ? new GZIPInputStream(body) : body));
    }
    if (job == null || !("location=" + LOCATION).equals(exchange.getRequestURI().getQuery())) {
      return Reply.error(404, "notFound", "Not found: " + path);
    }
    // A job is seen running before it is done.
    Reply reply = new Reply(200, job.deepCopy());
    job.withObject("/status").put("state", "DONE");
    return reply;
  }

  private Reply start(ObjectNode job) {
    String id = job.at("/jobReference/jobId").asText();
    if (!id.matches("[\\w-]{1,1024}")) {
      return Reply.error(400, "invalid", "Invalid job ID " + id);
    }
    if (jobs.putIfAbsent(id, job) != null) {
      return Reply.error(409, "duplicate", "Already Exists: Job " + id);
    }
    ObjectNode status = job.putObject("status").put("state", "RUNNING");
    String reason = mishaps.isEmpty() ? "" : mishaps.remove();
    if (!reason.isEmpty()) {
      status.putObject("errorResult").put("reason", reason).put("message", "on demand");
      return new Reply(200, job);
    }
    try {
      load(job.at("/configuration/load"));
      if (breaksOff) {
        breaksOff = false;
        return Reply.error(403, "accessDenied", "broken off on demand");
      }
    } catch (IOException | RuntimeException e) {
      status.putObject("errorResult").put("reason", "invalid").put("message", e.toString());
    }
    return new Reply(200, job);
  }

  private void load(JsonNode load) throws IOException {
    JsonNode sources = load.get("sourceUris");
    require(!sources.isEmpty() && sources.size() <= 10_000, "1 to 10,000 sources are allowed");
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode source : sources) {
      String name = source.asText();
      for (String file : name.endsWith("*") ? gcs.names(name.replace("*", "")) : List.of(name)) {
        for (String line : gcs.text(file).lines().toList()) {
          rows.add(JSON.readTree(line));
        }
      }
    }
    table(load.at("/destinationTable/tableId").asText())
        .load(load.get("writeDisposition").asText(), load.get("schema"), rows);
  }
}
