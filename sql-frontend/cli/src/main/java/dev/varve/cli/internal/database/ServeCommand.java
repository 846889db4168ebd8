package dev.varve.cli.internal.database;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Inputs;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.server.internal.Access;
import dev.varve.server.internal.Accounts;
import dev.varve.server.internal.Listener;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.file.InputFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Serves Snowflake's protocol, for dbt and Snowflake's own drivers.",
      "The clients share one fresh database, which is gone when the server stops.",
      "They contact other hosts unless told not to; docs/dbt.md has the settings.",
      "",
      "  varve serve --port 8084 --init sources.sql"
    })
public final class ServeCommand implements Subcommand {
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for a free one. Default: ${DEFAULT-VALUE}.")
  int port = 8084;

  @Mixin ClockOption clock = new ClockOption();

  @Option(
      names = "--init",
      paramLabel = "FILE",
      description = "Run this SQL script before listening. May be repeated.")
  List<String> scripts = new ArrayList<>();

  @Option(
      names = "--per-account",
      description =
          "Give each account name a database and a clock of its own, as --init left them. It is"
              + " dropped when the account's last client logs out.")
  boolean perAccount;

  @Option(
      names = "--files",
      paramLabel = "FOLDER",
      description = "Let clients' SQL read and write the files in this folder. Default: none.")
  @Nullable Path folder;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The IP address to listen on. Any but a loopback address needs a password. Default:"
              + " ${DEFAULT-VALUE}.")
  String host = "127.0.0.1";

  @Option(
      names = "--password",
      paramLabel = "TEXT",
      defaultValue = "${env:VARVE_PASSWORD}",
      description =
          "Accept only this password. The variable VARVE_PASSWORD does the same, and does not show"
              + " in the list of processes.")
  @Nullable String password;

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "Accept requests that call the server by this name. May be repeated.")
  List<String> hostNames = new ArrayList<>();

  @Override
  public ExitStatus run(Console console) throws IOException {
    if (port < 0 || port > MAX_PORT) {
      throw new BadInput("--port must be from 0 to %d, not %d.", MAX_PORT, port);
    }
    Access access = access();
    Database database = clock.open();
    if (!initialize(database, access.files(), console)) {
      return ExitStatus.BAD_INPUT;
    }
    try (Listener listener = listen(database, access, console)) {
      console.out().println("listening on " + place(access, listener.address().getPort()));
      console.out().flush();
      Thread.currentThread().join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return ExitStatus.OK;
  }

  private Access access() throws IOException {
    if (folder != null && !Files.isDirectory(folder)) {
      throw new BadInput("--files must name a folder, which %s is not.", folder);
    }
    FileAccess files = folder == null ? FileAccess.NONE : FileAccess.within(folder);
    try {
      return new Access(address(), hostNames, password, files);
    } catch (IllegalArgumentException e) {
      throw new BadInput("%s Set VARVE_PASSWORD or --password.", Objects.toString(e.getMessage()));
    }
  }

  private InetAddress address() {
    if (host.equalsIgnoreCase("localhost")) {
      return Access.LOCAL.address();
    }
    if (!InetAddresses.isInetAddress(host)) {
      throw new BadInput("--host must be an IP address such as 0.0.0.0, not '%s'.", host);
    }
    return InetAddresses.forString(host);
  }

  /**
   * The scripts may use any file. The tasks and dynamic tables that they leave behind may not,
   * since a client can change what those run.
   */
  private boolean initialize(Database database, FileAccess clientFiles, Console console)
      throws IOException {
    AtomicReference<FileAccess> files = new AtomicReference<>(FileAccess.ANY);
    try (ClientSession session = database.connect(FileAccess.following(files::get))) {
      ScriptRunner runner = new ScriptRunner(session, console, new OutputOptions(), false);
      for (InputFile script : Inputs.of(scripts, console)) {
        if (!runner.run(script.name(), script.text(), 1)) {
          return false;
        }
      }
      if (session.inTransaction()) {
        throw new BadInput("The --init scripts leave a transaction open. End it with COMMIT.");
      }
      return true;
    } finally {
      files.set(clientFiles);
    }
  }

  private Listener listen(Database database, Access access, Console console) throws IOException {
    try {
      Accounts accounts = perAccount ? Accounts.forking(database) : Accounts.sharing(database);
      return Listener.start(accounts, access, port, console::warn);
    } catch (SocketException e) {
      throw new BadInput(
          "Cannot listen on %s: %s.", place(access, port), Objects.toString(e.getMessage()));
    }
  }

  private static HostAndPort place(Access access, int port) {
    return HostAndPort.fromParts(InetAddresses.toAddrString(access.address()), port);
  }
}
