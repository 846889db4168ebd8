package dev.varve.cli.internal.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableList;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.FailureMessages;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** Carries out the entries of a shell: SQL up to a semicolon, or a line that starts with a dot. */
final class Shell {
  static final ImmutableList<String> COMMANDS =
      ImmutableList.of(".format", ".help", ".quit", ".read", ".tables");

  private static final Set<String> WAYS_OUT = Set.of(".quit", ".exit", "quit", "exit", "\\q");
  private static final String HELP =
      """
      End a statement with a semicolon. Tab completes a name, the up arrow and Ctrl-R bring back
      earlier entries, and Ctrl-C drops the entry or cancels the running statement.
        .format table|csv|json   choose how rows are printed
        .read FILE               run a script
        .tables                  list the tables
        .quit                    leave, as Ctrl-D does\
      """;

  private final ScriptRunner runner;
  private final Console console;

  Shell(ScriptRunner runner, Console console) {
    this.runner = runner;
    this.console = console;
  }

  /** Whether the text is an entry, rather than the beginning of one. */
  static boolean isComplete(String text) {
    return SqlText.split(text).isEmpty()
        || text.strip().startsWith(".")
        || isQuit(text)
        || SqlText.isComplete(text);
  }

  static boolean isQuit(String entry) {
    return WAYS_OUT.contains(command(entry).toLowerCase(Locale.ROOT));
  }

  /** Runs each entry of standard input as soon as it is complete. A failure does not stop it. */
  ExitStatus runPiped() throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(console.in(), UTF_8.newDecoder()));
    StringBuilder entry = new StringBuilder();
    boolean fine = true;
    int firstLine = 1;
    int lineNumber = 0;
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        lineNumber++;
        boolean mayEnd = entry.isEmpty() || line.contains(";");
        entry.append(lineNumber == 1 ? line.replace("\uFEFF", "") : line).append('\n');
        if (mayEnd && isComplete(entry.toString())) {
          if (isQuit(entry.toString())) {
            return fine ? ExitStatus.OK : ExitStatus.BAD_INPUT;
          }
          fine &= execute(entry.toString(), firstLine);
          entry.setLength(0);
          firstLine = lineNumber + 1;
        }
      }
    } catch (CharacterCodingException e) {
      throw new BadInput("Standard input is not UTF-8.");
    }
    return execute(entry.toString(), firstLine) && fine ? ExitStatus.OK : ExitStatus.BAD_INPUT;
  }

  /** Tells whether the entry succeeded. */
  boolean execute(String entry, int firstLine) throws IOException {
    try {
      return entry.strip().startsWith(".")
          ? runCommand(command(entry))
          : runner.run("", entry, firstLine);
    } catch (BadInput | SqlError | InvalidPathException | OutOfMemoryError e) {
      console.note(FailureMessages.describe(e));
      return false;
    }
  }

  private boolean runCommand(String line) throws IOException {
    String name = line.split("\\s", 2)[0];
    String argument = line.substring(name.length()).strip().replaceAll("^(['\"])(.*)\\1$", "$2");
    switch (name) {
      case ".help" -> console.note(HELP);
      case ".format" ->
          runner.setFormat(
              Enums.getIfPresent(Format.class, argument.toUpperCase(Locale.ROOT))
                  .toJavaUtil()
                  .filter(format -> format != Format.PARQUET)
                  .orElseThrow(() -> new BadInput(".format takes table, csv or json.")));
      case ".read" -> {
        if (argument.isEmpty()) {
          throw new BadInput(".read takes the name of a script.");
        }
        return runner.run(argument, InputFile.of(Path.of(argument)).text(), 1);
      }
      case ".tables" -> {
        return runner.run("", "SHOW TERSE OBJECTS", 1);
      }
      default -> throw new BadInput("There is no command %s. Try .help.", name);
    }
    return true;
  }

  private static String command(String entry) {
    String line = entry.strip();
    return line.endsWith(";") ? line.substring(0, line.length() - 1).strip() : line;
  }
}
