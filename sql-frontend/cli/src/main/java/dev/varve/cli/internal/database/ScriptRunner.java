package dev.varve.cli.internal.database;

import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.write.PrintedRows;
import java.io.IOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Runs the statements of scripts in one session, and prints what they give. */
final class ScriptRunner {
  /** How much of a long line is shown on each side of a fault. */
  private static final int CONTEXT = 60;

  private final ClientSession session;
  private final Console console;
  private final boolean reportsAll;
  private final OutputOptions output;
  private @Nullable FailureList failures;
  private boolean printedRows;

  /** With {@code reportsAll}, statements that give no rows report too, on standard error. */
  ScriptRunner(ClientSession session, Console console, OutputOptions output, boolean reportsAll) {
    this.session = session;
    this.console = console;
    this.output = output;
    this.reportsAll = reportsAll;
  }

  void setFormat(Format format) {
    output.format = format;
  }

  /** Makes later scripts go on after a failure, and gives the list in which failures are noted. */
  FailureList keepGoing() {
    failures = new FailureList();
    return failures;
  }

  /**
   * Runs a script, and tells whether it got to the end.
   *
   * @param name of the script, or empty if it was typed
   * @param firstLine the number that the script's first line has in messages
   */
  boolean run(String name, String script, int firstLine) throws IOException {
    String source = name.isEmpty() ? "" : name + ": ";
    // Only the results of one typed entry need a blank line between them.
    printedRows &= !name.isEmpty();
    for (SqlText statement : SqlText.split(script)) {
      try {
        Result result = session.execute(statement.text());
        for (String warning : result.warnings()) {
          console.warn(
              source + "line " + (firstLine - 1 + statement.start().line()) + ": " + warning);
        }
        print(result);
        if (failures != null) {
          failures.succeeded(statement.text());
        }
      } catch (SqlError e) {
        SqlError inScript = e.within(statement.start());
        console.note(source + inScript.within(new Position(firstLine, 1)).getMessage());
        point(SqlText.withoutSecrets(script), inScript.position());
        if (failures == null) {
          return false;
        }
        failures.failed(name + ", line " + statement.start().line(), statement.text(), e);
      }
    }
    return true;
  }

  private void print(Result result) throws IOException {
    if (result.kind().returnsRows()) {
      if (printedRows && (output.format == Format.TABLE || output.format == Format.CSV)) {
        console.out().println();
      }
      output.print(printed(result), console);
      console.out().flush();
      printedRows = true;
      if (reportsAll) {
        console.note("(" + result.rows().size() + (result.rows().size() == 1 ? " row)" : " rows)"));
      }
    } else if (reportsAll) {
      report(printed(result));
    }
  }

  private void report(PrintedRows status) {
    for (int row = 0; row < status.size(); row++) {
      StringJoiner line = new StringJoiner(", ");
      for (int column = 0; column < status.width(); column++) {
        String name = status.names().get(column);
        line.add((name.equals("status") ? "" : name + ": ") + status.text(row, column));
      }
      console.note(DisplayText.printable(line.toString()));
    }
  }

  private PrintedRows printed(Result result) {
    return PrintedRows.of(result.fields(), result.rows(), session.formats());
  }

  /** Shows the line, with a caret under the place. */
  private void point(String script, @Nullable Position place) {
    if (place == null) {
      return;
    }
    String line = script.lines().skip(place.line() - 1L).findFirst().orElse("").replace('\t', ' ');
    int at = Math.min(place.column() - 1, line.length());
    String before = DisplayText.printable(line.substring(Math.max(0, at - CONTEXT), at));
    String after = DisplayText.printable(line.substring(at, Math.min(line.length(), at + CONTEXT)));
    console.note("  " + before + after);
    console.note("  " + " ".repeat(DisplayText.width(before)) + "^");
  }
}
