package dev.varve.cli;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.FailureMessages;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.database.RunCommand;
import java.io.IOException;
import java.util.List;

/** The {@code varve} command. */
public final class Main {
  private Main() {}

  /** Runs the command, and ends the process with its exit status. */
  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Console.system()).code());
  }

  /** Runs the command. Every failure ends here, as a message. */
  static ExitStatus run(List<String> arguments, Console console) {
    try {
      try {
        return dispatch(arguments, console);
      } finally {
        console.out().flush();
      }
    } catch (Console.OutputFailure e) {
      // A reader such as head leaves when it has seen enough, which is not worth a message.
      if (!"Broken pipe".equals(e.getMessage())) {
        console.err().println("varve: Cannot write the results: " + e.getMessage());
      }
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      console.err().println("varve: " + FailureMessages.describe(e));
    }
    return ExitStatus.BAD_INPUT;
  }

  private static ExitStatus dispatch(List<String> arguments, Console console) throws IOException {
    if (arguments.size() > 1 && arguments.get(0).equals("run")) {
      List<String> rest = arguments.subList(1, arguments.size());
      if (RunCommand.areFiles(rest)) {
        return RunCommand.of(rest).run(console);
      }
    }
    return Subcommands.dispatch(arguments, console);
  }
}
