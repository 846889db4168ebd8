package dev.varve.cli;

import picocli.CommandLine.Option;

/** The option of every command that prints rows. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  Format format = Format.TABLE;
}
