package dev.varve.cli.internal.command;

import dev.varve.cli.internal.console.Format;
import picocli.CommandLine.Option;

/** The option of every command that prints rows. */
public final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  public Format format = Format.TABLE;
}
