package dev.varve.cli;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.FileErrors;
import dev.varve.testkit.internal.script.InvalidInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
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
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      console.err().println("varve: " + describe(e));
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

  static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      long gigabytes = Runtime.getRuntime().maxMemory() >> 30;
      return "Out of memory. Give Java more, as in JAVA_OPTS=-Xmx" + (2 * gigabytes + 2) + "g.";
    }
    if (failure instanceof BadInput
        || failure instanceof SqlError
        || failure instanceof InvalidInput) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof InvalidPathException) {
      return failure.getMessage() + ". A name beyond ASCII needs a locale such as LC_ALL=C.UTF-8.";
    }
    if (failure instanceof UncheckedIOException e) {
      return describe(requireNonNull(e.getCause()));
    }
    if (failure instanceof IOException e) {
      String file = e instanceof FileSystemException f ? f.getFile() + ": " : "";
      return file + FileErrors.reason(e);
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return "Internal error; please report it: "
        + failure
        + (trace.length > 0 ? " at " + trace[0] : "");
  }
}
