package dev.varve.cli.internal.command;

import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.sql.internal.file.write.PrintedRows;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The options of every command that prints rows. */
public final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, json or parquet.")
  public Format format = Format.TABLE;

  @Option(
      names = "--raw",
      description =
          "In CSV, put no apostrophe before a text that a spreadsheet would run as a formula.")
  boolean raw;

  private boolean printed;

  public void print(PrintedRows rows, Console console) throws IOException {
    if (format == Format.PARQUET && printed) {
      throw new BadInput(
          "A Parquet file holds one result. Write the others with COPY INTO 'name.parquet'.");
    }
    printed = true;
    PrintedRows.Guarded guarded = rows.guarded();
    boolean guards = format == Format.CSV && !raw;
    format.print(guards ? guarded.rows() : rows, console);
    if (guards && guarded.count().sum() > 0) {
      console.note(
          "Texts that a spreadsheet would run as a formula have an apostrophe in front (%s of them). Varve takes it off when it reads them, and --raw leaves it out."
              .formatted(guarded.count().sum()));
    }
  }
}
