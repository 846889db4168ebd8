package dev.varve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.InetAddresses;
import dev.varve.cli.internal.console.Console;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @Test
  void clientsFindWhatTheScriptMadeButNotItsFiles() throws Exception {
    Path data = Files.writeString(folder.resolve("data.csv"), "id\n7\n");
    String read = "SELECT * FROM read_csv('" + data.toString().replace('\\', '/') + "')";
    Path script =
        Files.writeString(
            folder.resolve("init.sql"),
            """
            CREATE TABLE t AS %1$s;
            CREATE TASK load SCHEDULE = '1 minute' AS INSERT INTO t %1$s;
            ALTER TASK load RESUME;
            """
                .formatted(read));

    try (Serving server = new Serving("--clock", "2026-01-01", "--init", script.toString())) {
      assertThat(server.ask(read)).contains("ACCESS_DENIED");
      server.ask("ALTER CLOCK ADVANCE '1 minute'");

      assertThat(server.ask("SELECT id, YEAR(CURRENT_DATE()) FROM t"))
          .isEqualTo("[[\"7\",\"2026\"]]");
      assertThat(server.ask("SELECT error_message FROM TABLE(information_schema.task_history())"))
          .contains("may not use files");
    }
  }

  @Test
  void clientsUseTheNamedFolderOnly() throws Exception {
    Path inside = Files.createDirectory(folder.resolve("inside"));
    Files.writeString(inside.resolve("data.csv"), "id\n7\n");

    try (Serving server = new Serving("--files", inside.toString())) {
      assertThat(server.ask("SELECT * FROM read_csv('data.csv')")).isEqualTo("[[\"7\"]]");
      assertThat(server.ask("COPY INTO '../out.csv' FROM (SELECT 1)")).contains("ACCESS_DENIED");
    }
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void warningsOfClientsStatementsArePrinted() throws Exception {
    Files.writeString(folder.resolve("data.csv"), "id\n7\n");

    try (Serving server = new Serving("--files", folder.toString())) {
      server.ask("CREATE TABLE t (id INT, name STRING)");
      server.ask("COPY INTO t FROM 'data.csv'");

      assertThat(server.printed.readLine()).startsWith("warning: query ").contains("left NULL");
    }
  }

  @Test
  void badStartSaysWhy() throws IOException {
    assertRefused(Run.varve("serve", "--host", "0.0.0.0", "--password", ""), "password");
    assertRefused(Run.varve("serve", "--host", "somewhere"), "must be an IP address");
    assertRefused(Run.varve("serve", "--port", 70_000), "--port must be");
    assertRefused(Run.varve("serve", "--files", folder.resolve("nope")), "must name a folder");
    assertRefused(Run.withInput("\nSELECT nope;", "serve", "--init", "-"), "line 2");
    assertRefused(Run.withInput("BEGIN;", "serve", "--init", "-"), "transaction open");
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddresses.forString("127.0.0.1"))) {
      assertRefused(Run.varve("serve", "--port", taken.getLocalPort()), "Cannot listen on");
    }
  }

  private static void assertRefused(Run run, String reason) {
    assertThat(run.err()).contains(reason);
    assertThat(run.status()).isEqualTo(2);
  }

  /** The command on a thread of its own, and one client. */
  private static final class Serving implements AutoCloseable {
    private final Thread thread;
    private final BufferedReader printed;
    private final String address;
    private String token = "";

    Serving(String... options) throws IOException {
      List<String> arguments = new ArrayList<>(List.of("serve", "--port", "0", "--password", "pw"));
      arguments.addAll(List.of(options));
      PipedOutputStream out = new PipedOutputStream();
      printed = new BufferedReader(new InputStreamReader(new PipedInputStream(out), UTF_8));
      thread =
          new Thread(
              () -> Main.run(arguments, new Console(InputStream.nullInputStream(), out, out)));
      thread.start();
      String line = printed.readLine();
      assertThat(line).matches("listening on 127\\.0\\.0\\.1:[0-9]+");
      address = line.substring("listening on ".length());
      token =
          post("/session/v1/login-request", Map.of("data", Map.of("PASSWORD", "pw")))
              .at("/data/token")
              .asText();
    }

    /** The rows as JSON, or the error's message. */
    String ask(String sql) throws IOException {
      JsonNode reply = post("/queries/v1/query-request", Map.of("sqlText", sql));
      return reply.get("success").asBoolean()
          ? reply.at("/data/rowset").toString()
          : reply.get("message").asText();
    }

    private JsonNode post(String path, Object body) throws IOException {
      HttpURLConnection http =
          (HttpURLConnection)
              URI.create("http://" + address + path).toURL().openConnection(Proxy.NO_PROXY);
      http.setRequestProperty("Authorization", "Snowflake Token=\"" + token + "\"");
      http.setDoOutput(true);
      JSON.writeValue(http.getOutputStream(), body);
      return JSON.readTree(http.getInputStream());
    }

    @Override
    public void close() throws InterruptedException {
      thread.interrupt();
      thread.join();
    }
  }
}
