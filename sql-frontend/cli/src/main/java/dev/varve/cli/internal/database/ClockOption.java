package dev.varve.cli.internal.database;

import dev.varve.cli.internal.command.TimeArgument;
import dev.varve.sql.internal.api.Database;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that opens a database. */
final class ClockOption {
  @Option(
      names = "--clock",
      paramLabel = "TIME",
      converter = TimeArgument.Converter.class,
      description =
          "Use a manual clock that starts at this time in UTC, such as 2026-01-01, and moves only by"
              + " ALTER CLOCK.")
  @Nullable TimeArgument start;

  Database open() {
    return Database.create(start == null ? null : start.instant(ZoneOffset.UTC));
  }
}
