package dev.varve.cli.internal.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.server.internal.Access;
import dev.varve.server.internal.Accounts;
import dev.varve.server.internal.Listener;
import dev.varve.sql.internal.api.Database;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The user's own dbt, kept warm in a Python process. Its profile, target and logs are in a
 * temporary folder, and it can reach only a server that lasts for one command.
 */
final class DbtProcess implements Dbt {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final int LOG_LINES = 15;

  /** Variables that name the user's own accounts, routes to other hosts, or flags of dbt. */
  private static final Pattern WITHHELD =
      Pattern.compile(
          "(?i)(https?|all)_proxy|DBT_(ENGINE|RECORDER)_.*|SNOWFLAKE_(CONNECTIONS|DEFAULT_CONNECTION).*");

  private static final String PROFILE =
      """
      varve:
        target: varve
        outputs:
          varve:
            type: snowflake
            host: 127.0.0.1
            port: %s
            protocol: http
            account: varve
            user: varve
            password: varve
            database: varve
            schema: public
            warehouse: varve
            threads: 1
            insecure_mode: true
            platform_detection_timeout_seconds: 0.0
      """;

  private final Path scratch;
  private final Process process;
  private final BufferedReader messages;
  private final BufferedWriter requests;
  private final Thread onInterrupt = new Thread(this::stop);
  private @Nullable DbtManifest manifest;

  private DbtProcess(Path scratch, Process process) {
    this.scratch = scratch;
    this.process = process;
    this.messages = process.inputReader(UTF_8);
    this.requests = process.outputWriter(UTF_8);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Starts dbt, which goes on to parse the project. */
  static DbtProcess start(Path project, @Nullable String vars) throws IOException {
    if (!Files.isRegularFile(project.resolve("dbt_project.yml"))) {
      throw new BadInput("%s is a folder, but no dbt project: it has no dbt_project.yml.", project);
    }
    Path python = DbtInstallation.python();
    Path scratch = Files.createTempDirectory("varve-dbt");
    try {
      for (String script : List.of("driver.py", "configs.py", "decisions.py", "loopback.py")) {
        Resources.asByteSource(Resources.getResource(DbtProcess.class, script))
            .copyTo(MoreFiles.asByteSink(scratch.resolve(script)));
      }
      Files.writeString(scratch.resolve("profiles.yml"), PROFILE.formatted(0));
      return new DbtProcess(scratch, command(python, project, vars, scratch).start());
    } catch (IOException e) {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
      throw e;
    }
  }

  private static ProcessBuilder command(
      Path python, Path project, @Nullable String vars, Path scratch) {
    ProcessBuilder builder =
        new ProcessBuilder(
                python.toString(),
                scratch.resolve("driver.py").toString(),
                "--project-dir=" + project.toAbsolutePath().normalize(),
                "--profiles-dir=" + scratch,
                "--profile=varve",
                "--target=varve",
                "--target-path=" + scratch.resolve("target"),
                "--log-path=" + scratch.resolve("logs"),
                "--log-level=none",
                "--log-level-file=none",
                "--no-use-colors",
                "--no-fail-fast",
                "--no-send-anonymous-usage-stats",
                "--vars=" + requireNonNullElse(vars, "{}"))
            .directory(scratch.toFile())
            .redirectError(scratch.resolve("driver.log").toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(WITHHELD.asMatchPredicate());
    environment.putAll(
        Map.of(
            "DO_NOT_TRACK", "1",
            "SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true",
            "SNOWFLAKE_DISABLE_MINICORE", "true",
            "SNOWFLAKE_HOME", scratch.toString(),
            "NO_PROXY", "*",
            "PYTHONUTF8", "1"));
    return builder;
  }

  @Override
  public synchronized DbtManifest manifest() {
    if (manifest == null) {
      requireNoErrors(receive(), "dbt cannot read the project");
      try {
        manifest = new DbtManifest(JSON.readTree(scratch.resolve("target/manifest.json").toFile()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return manifest;
  }

  @Override
  public synchronized List<String> select(String selector) {
    manifest();
    send(Map.of("select", selector));
    JsonNode reply = receive();
    requireNoErrors(reply, "--select");
    return DbtNode.texts(reply.path("selected"));
  }

  @Override
  public synchronized Ending run(Invocation invocation, Database database, @Nullable Tap tap) {
    manifest();
    try (Listener server =
        Listener.start(Accounts.sharing(database), Access.LOCAL, 0, warning -> {})) {
      Files.writeString(
          scratch.resolve("profiles.yml"), PROFILE.formatted(server.address().getPort()));
      send(
          Map.of(
              "command", invocation.command(),
              "nodes", Lists.transform(invocation.nodes(), DbtNode::id),
              "clock", CLOCK.format(invocation.clock()),
              "tapped", tap != null));
      JsonNode message = receive();
      for (; !message.has("errors"); message = receive()) {
        send(
            message.has("sql")
                ? requireNonNull(tap)
                    .sent(message.path("node").asText(), message.path("sql").asText())
                : requireNonNull(tap).answered(JSON.treeToValue(message, QueryAnswer.class)));
      }
      return JSON.treeToValue(message, Ending.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    stop();
  }

  private void stop() {
    process.destroyForcibly().onExit().join();
    try {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void requireNoErrors(JsonNode reply, String subject) {
    List<String> errors = DbtNode.texts(reply.path("errors"));
    if (!errors.isEmpty()) {
      throw new BadInput("%s: %s", subject, String.join("\n", errors));
    }
  }

  private void send(Object request) {
    try {
      requests.write(JSON.writeValueAsString(request) + "\n");
      requests.flush();
    } catch (IOException e) {
      throw stopped();
    }
  }

  private JsonNode receive() {
    try {
      String line = messages.readLine();
      if (line == null) {
        throw stopped();
      }
      return JSON.readTree(line);
    } catch (IOException e) {
      throw stopped();
    }
  }

  private BadInput stopped() {
    try {
      List<String> log =
          new String(Files.readAllBytes(scratch.resolve("driver.log")), UTF_8).lines().toList();
      return new BadInput(
          "dbt stopped unexpectedly:\n%s",
          String.join("\n", log.subList(Math.max(0, log.size() - LOG_LINES), log.size())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
