package dev.varve.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.value.FileAccess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that a driver would not send, written straight to the test's own server. */
class ProtocolTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String LOGIN = "/session/v1/login-request";
  private static final String QUERY = "/queries/v1/query-request?requestId=";

  private record Response(int status, JsonNode body) {
    String message() {
      assertThat(body.path("success").asBoolean(true)).as("success of %s", body).isFalse();
      return body.path("message").asText();
    }

    String rows() {
      assertThat(body.path("success").asBoolean()).as("success of %s", body).isTrue();
      return body.at("/data/rowset").toString();
    }
  }

  private final Map<String, String> headers = new HashMap<>(Map.of("Host", "127.0.0.1"));
  private Listener listener;

  @BeforeEach
  void logIn() throws IOException {
    Access access = new Access(Access.LOCAL.address(), List.of("varve"), "secret", FileAccess.NONE);
    listener = Listener.start(Accounts.sharing(Database.create(null)), access, 0, warning -> {});
    JsonNode login = post(LOGIN, "{\"data\": {\"PASSWORD\": \"secret\"}}").body();
    headers.put("Authorization", "Snowflake Token=" + login.at("/data/token"));
  }

  @AfterEach
  void stop() {
    listener.close();
  }

  @Test
  void repeatedRequestGetsTheFirstReply() throws IOException {
    query("CREATE TABLE t (id INT)");
    Response first = query("a", "INSERT INTO t VALUES (1)");

    assertThat(query("a", "INSERT INTO t VALUES (1)")).isEqualTo(first);
    assertThat(query("SELECT COUNT(*) FROM t").rows()).isEqualTo("[[\"1\"]]");
  }

  @Test
  void oldRequestIsNotRunAgain() throws IOException {
    query("CREATE TABLE t (id INT)");
    query("a", "INSERT INTO t VALUES (1)");
    for (int i = 0; i < Client.KEPT_REPLIES; i++) {
      query("COMMIT");
    }

    assertThat(query("a", "INSERT INTO t VALUES (1)").message()).contains("has run");
    assertThat(query("SELECT COUNT(*) FROM t").rows()).isEqualTo("[[\"1\"]]");
  }

  @Test
  void repliesSuitThePythonConnector() throws IOException {
    JsonNode data = query("SELECT TRUE AS b, '00:00:01'::TIME(3) AS t").body().path("data");

    assertThat(data.path("rowset")).hasToString("[[\"1\",\"1.000\"]]");
    assertThat(data.at("/rowtype/0").fieldNames())
        .toIterable()
        .contains("name", "type", "length", "precision", "scale", "nullable");
    assertThat(data.has("sqlState")).as("dbt would show it as the status").isFalse();
    assertThat(data.path("parameters").toString())
        .contains("{\"name\":\"CLIENT_TELEMETRY_ENABLED\",\"value\":false}")
        .contains("{\"name\":\"CLIENT_STAGE_ARRAY_BINDING_THRESHOLD\",\"value\":0}");
  }

  @Test
  void replyCanBeAskedForAgainByItsQueryId() throws IOException {
    Response first = query("SELECT 7");

    assertThat(resultOf(first.body().at("/data/queryId").asText())).isEqualTo(first);
  }

  @Test
  void asynchronousStatementsAreFoundAsThePythonConnectorLooksForThem() throws IOException {
    String body =
        """
        {"sqlText": "SELECT 1; SELECT 2", "asyncExec": true,
         "parameters": {"MULTI_STATEMENT_COUNT": 2}}""";
    String id = post(QUERY + "a", body).body().at("/data/queryId").asText();

    assertThat(query("select * from table(result_scan('" + id + "'))").rows())
        .isEqualTo("[[\"Multiple statements executed successfully.\"]]");
    String[] parts = resultOf(id).body().at("/data/resultIds").asText().split(",", -1);
    assertThat(resultOf(parts[1]).rows()).isEqualTo("[[\"2\"]]");
  }

  @Test
  void endedSessionIsExpiredAndCannotBeRenewed() throws IOException {
    assertThat(post("/session/token-request", "{}").body().path("success").asBoolean()).isTrue();
    post("/session?delete=true", "{}");

    assertThat(query("SELECT 1").body().path("code").asText()).isEqualTo("390112");
    assertThat(post("/session/token-request", "{}").body().path("code").asText())
        .isEqualTo("390114");
  }

  @Test
  void severalStatementsTakeExactlyTheirBindings() throws IOException {
    query("CREATE TABLE t (id INT)");
    String body =
        """
        {"sqlText": "INSERT INTO t VALUES (:1); INSERT INTO t VALUES (:1)",
         "parameters": {"MULTI_STATEMENT_COUNT": 2}, "bindings": {%s}}""";
    String one = "\"1\": {\"type\": \"FIXED\", \"value\": \"1\"}";
    String two = one + "," + one.replace('1', '2');
    String three = two + "," + one.replace('1', '3');

    assertThat(post(QUERY + "a", body.formatted(one)).message()).contains("take 2", "has 1");
    assertThat(post(QUERY + "b", body.formatted(three)).message()).contains("take 2", "has 3");
    post(QUERY + "c", body.formatted(two));
    assertThat(query("SELECT SUM(id), COUNT(*) FROM t").rows()).isEqualTo("[[\"3\",\"2\"]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE TABLE u AS SELECT * FROM t              | 3 | 0 | 0 | 0
          INSERT INTO t VALUES (4)                       | 1 | 0 | 0 | 0
          INSERT ALL INTO t INTO v SELECT * FROM t       | 6 | 0 | 0 | 0
          UPDATE t SET id = 0 FROM t s WHERE t.id > s.id | 0 | 2 | 0 | 1
          DELETE FROM t WHERE id = 1                     | 0 | 0 | 1 | 0
          """)
  void statisticsHoldTheRowsThatDbtReports(
      String sql, int inserted, int updated, int deleted, int duplicates) throws IOException {
    query("CREATE TABLE t AS SELECT $1 AS id FROM VALUES (1), (2), (3)");
    query("CREATE TABLE v (id INT)");
    JsonNode statistics = query(sql).body().at("/data/stats");

    assertThat(List.of("numRowsInserted", "numRowsUpdated", "numRowsDeleted", "numDmlDuplicates"))
        .map(name -> statistics.path(name).asInt(-1))
        .containsExactly(inserted, updated, deleted, duplicates);
  }

  @Test
  void batchCannotOverwriteSeveralTables() throws IOException {
    query("CREATE TABLE t (id INT)");
    String body =
        """
        {"sqlText": "INSERT OVERWRITE ALL INTO t SELECT ?",
         "bindings": {"1": {"type": "FIXED", "value": ["1", "2"]}}}""";

    assertThat(post(QUERY + "a", body).message()).contains("not supported as a batch");
  }

  @Test
  void abortByQueryIdComesTooLate() throws IOException {
    String id = query("SELECT 1").body().at("/data/queryId").asText();
    Response response = post("/queries/" + id + "/abort-request", "");

    assertThat(response.status()).isEqualTo(200);
    assertThat(response.message()).contains("has ended");
  }

  @Test
  void wrongPasswordIsRefused() throws IOException {
    assertThat(post(LOGIN, "{\"data\": {\"PASSWORD\": \"secre\"}}").message()).contains("password");
    assertThat(post(LOGIN, "{\"data\": {}}").message()).contains("password");
  }

  @Test
  void tokenWorksOnlyUntilLogout() throws IOException {
    post("/session?delete=true", "");
    assertThat(query("SELECT 1").message()).contains("Log in again");
    headers.put("Authorization", "Snowflake Token=\"made-up\"");
    assertThat(query("SELECT 1").message()).contains("Log in again");
    headers.remove("Authorization");
    assertThat(query("SELECT 1").message()).contains("Log in again");
  }

  @ParameterizedTest
  @CsvSource({
    "Host,   localhost:80,            200",
    "Host,   [::1]:80,                200",
    "Host,   VARVE,                   200",
    "Host,   page.invalid,            403",
    "Host,   127.0.0.1.page.invalid,  403",
    "Host,   192.0.2.1,               403",
    "Host,   localhost:x,             403",
    "Origin, http://page.invalid,     403",
    "Origin, null,                    403",
    "Content-Encoding, gzip,          400",
    "Content-Encoding, br,            415"
  })
  void headersAreChecked(String name, String value, int status) throws IOException {
    headers.put(name, value);

    assertThat(query("SELECT 1").status()).isEqualTo(status);
  }

  @Test
  void sizeIsCountedAfterDecompression() throws IOException {
    headers.put("Content-Encoding", "gzip");
    String query = "{\"sqlText\": \"SELECT 1\"}";
    String tooLarge = query + " ".repeat(Request.MAX_MEBIBYTES << 20);

    assertThat(post(QUERY + "a", gzip(tooLarge)).message()).contains("larger than 64 MiB");
    assertThat(post(LOGIN, gzip(" ".repeat(2 << 20))).status()).isEqualTo(413);
    assertThat(post(QUERY + "b", gzip(query)).rows()).isEqualTo("[[\"1\"]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{",
        "{'sqlText': 1}",
        "{'sqlText': 'SELECT 1'} {}",
        "{'sqlText': 'SELECT 1', 'parameters': 1}",
        "{'sqlText': 'SELECT 1', 'parameters': {'MULTI_STATEMENT_COUNT': -1}}",
        "{'sqlText': 'SELECT ?'}",
        "{'sqlText': 'SELECT ?', 'bindings': [1]}",
        "{'sqlText': 'SELECT ?', 'bindings': {'2': {'type': 'TEXT', 'value': 'a'}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'TEXT', 'value': []}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'TEXT', 'value': {}}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'SHAPE', 'value': 'a'}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'FIXED', 'value': '1e999999999'}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'TIME', 'value': '-1'}}}",
        "{'sqlText': 'SELECT ?', 'bindings': {'1': {'type': 'TIMESTAMP_TZ', 'value': '0 9999'}}}",
        "{'sqlText': 'SELECT ?, ?', 'bindings': {'1': {'value': [null]}, '2': {'value': null}}}"
      })
  void badBodyGetsAnErrorAndHarmsNothing(String body) throws IOException {
    Response response = post(QUERY + "a", body.replace('\'', '"'));

    assertThat(response.status()).isIn(200, 400);
    assertThat(response.message()).isNotEmpty().doesNotContain("INTERNAL_ERROR");
    assertThat(query("SELECT 1").rows()).isEqualTo("[[\"1\"]]");
  }

  @Test
  void deepJsonAndUnknownPathsAreRefused() throws IOException {
    assertThat(post(QUERY + "a", "[".repeat(100_000)).status()).isEqualTo(400);
    assertThat(post("/nope", "{}").status()).isEqualTo(404);
  }

  private Response query(String sql) throws IOException {
    return query(UUID.randomUUID().toString(), sql);
  }

  private Response query(String requestId, String sql) throws IOException {
    return post(QUERY + requestId, JSON.writeValueAsString(Map.of("sqlText", sql)));
  }

  private Response post(String path, String body) throws IOException {
    return post(path, body.getBytes(UTF_8));
  }

  private Response post(String path, byte[] body) throws IOException {
    return send("POST " + path, body);
  }

  private Response resultOf(String queryId) throws IOException {
    return send("GET /queries/" + queryId + "/result", new byte[0]);
  }

  /** By hand, since Java's HTTP clients choose the Host header themselves. */
  private Response send(String route, byte[] body) throws IOException {
    StringBuilder head = new StringBuilder(route + " HTTP/1.0\r\n");
    headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    head.append("Content-Length: " + body.length + "\r\n\r\n");
    try (Socket socket = new Socket(Access.LOCAL.address(), listener.address().getPort())) {
      socket.getOutputStream().write(head.toString().getBytes(UTF_8));
      socket.getOutputStream().write(body);
      String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Response(
          Integer.parseInt(response.split(" ", 3)[1]),
          JSON.readTree(response.substring(response.indexOf("\r\n\r\n"))));
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
