package dev.varve.cli.internal.database;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Screen;
import dev.varve.sql.internal.api.ClientSession;
import java.io.IOException;
import org.jline.terminal.spi.SystemStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Runs SQL interactively, with editing, history and completion.",
      "The database is fresh, and is gone when the shell ends. Type .help in it for more."
    })
public final class ShellCommand implements Subcommand {
  @Mixin ClockOption clock = new ClockOption();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public ExitStatus run(Console console) throws IOException {
    try (ClientSession session = clock.open().connect()) {
      Shell shell =
          new Shell(new ScriptRunner(session, console, output, /* reportsAll= */ true), console);
      if (Screen.isTerminal(console, SystemStream.Input)) {
        new Prompt(shell, session, console).run();
        return ExitStatus.OK;
      }
      return shell.runPiped();
    }
  }
}
