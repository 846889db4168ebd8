package dev.varve.cli.internal.check;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.command.TimeArgument;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.cli.internal.files.FileSet;
import dev.varve.cli.internal.timeline.ChartOptions;
import dev.varve.cli.internal.timeline.DrawnHistory;
import dev.varve.sql.internal.file.read.ColumnType;
import dev.varve.sql.internal.file.write.PrintedRows;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "varve check FILE --key C[,C] --from C --to C [OPTIONS]",
    description = {
      "Finds overlaps, duplicates and other faults in an exported history.",
      "It prints a row for each finding, and exits with 1 if there is any.",
      "",
      "  varve check dim_customer.csv --key id --from valid_from --to valid_to --html dim.html"
    })
public final class CheckCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "A data file, or - for standard input.")
  String file = "";

  @Option(
      names = "--key",
      required = true,
      split = ",",
      paramLabel = "C",
      description = "The columns that identify what a row describes.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--from",
      required = true,
      paramLabel = "C",
      description = "The column where a version starts.")
  String from = "";

  @Option(
      names = "--to",
      required = true,
      paramLabel = "C",
      description = "The column where it ends: the first time at which it no longer holds.")
  String to = "";

  @Option(
      names = "--open-end",
      paramLabel = "TIME",
      converter = TimeArgument.Converter.class,
      description = "The end that current versions have instead of NULL, such as 9999-12-31.")
  @Nullable TimeArgument openEnd;

  @Option(
      names = "--inclusive",
      description = "An end is the last moment of its version, so 2026-01-31 meets 2026-02-01.")
  boolean inclusive;

  @Option(
      names = "--no-gaps",
      description = "Count a gap between two versions of a key as a fault.")
  boolean noGaps;

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description = "Compare the current versions with this export of the source.")
  @Nullable String against;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ChartOptions chart = new ChartOptions();

  @ArgGroup(validate = false, heading = FileOptions.HEADING)
  FileOptions reading = new FileOptions();

  private record Loaded(DrawnHistory history, Optional<PrintedRows> source) {}

  @Override
  public ExitStatus run(Console console) throws IOException {
    List<String> names = against == null ? List.of(file) : List.of(file, against);
    Loaded loaded = load(names, console);
    if (against != null) {
      loaded
          .history
          .undeclaredOpenEnd()
          .ifPresent(
              end ->
                  console.warn(
                      "Versions that end on "
                          + end.toLocalDate()
                          + " do not count as current. If they are, give that end as --open-end."));
    }
    PrintedRows findings = Audit.run(loaded.history, loaded.source, noGaps);
    chart.writePage(loaded.history, Optional.of(findings), names);
    if (findings.size() > 0 || output.format != Format.TABLE) {
      output.print(findings, console);
    }
    console.note(
        String.format(
            Locale.ROOT,
            "Rows checked: %,d. Problems found: %,d.",
            loaded.history.rows().size(),
            findings.size()));
    chart.drawTimeline(loaded.history, output.format, console);
    return findings.size() == 0 ? ExitStatus.OK : ExitStatus.FAULT_FOUND;
  }

  private Loaded load(List<String> paths, Console console) {
    FileSet files = FileSet.open(paths, reading, keys, console);
    try {
      return load(files);
    } finally {
      files.warnings().forEach(console::warn);
    }
  }

  private Loaded load(FileSet files) {
    List<Integer> key = files.findKey(keys);
    List<Integer> own = files.columnsOf(0);
    List<Integer> period = List.of(files.find("--from", from), files.find("--to", to));
    if (period.get(0).equals(period.get(1))
        || !own.containsAll(period)
        || period.stream().anyMatch(key::contains)) {
      throw new BadInput("--from and --to must be two columns of %s that are not in --key.", file);
    }
    ColumnType time = ColumnType.inferTime(files.evidence(period));
    Map<Integer, ColumnType> types =
        new HashMap<>(Map.of(period.get(0), time, period.get(1), time));
    key.forEach(column -> types.put(column, ColumnType.inferKey(files.evidence(List.of(column)))));
    for (int column = 0; column < files.names().size(); column++) {
      if (!types.containsKey(column) && !files.leavesOut(column)) {
        types.put(column, ColumnType.inferTracked(files.evidence(List.of(column))));
      }
    }
    LocalDateTime end =
        openEnd == null ? null : openEnd.onScale(time.sql(), reading.zone().orElse(ZoneOffset.UTC));
    List<Integer> shown = own.stream().filter(types::containsKey).toList();
    DrawnHistory history =
        new DrawnHistory(
            files.table(0, types),
            key.stream().map(shown::indexOf).toList(),
            shown.stream()
                .filter(c -> !key.contains(c) && !period.contains(c))
                .map(shown::indexOf)
                .toList(),
            shown.indexOf(period.get(0)),
            shown.indexOf(period.get(1)),
            end,
            Duration.ZERO);
    return new Loaded(
        inclusive ? history.inclusive() : history,
        against == null ? Optional.empty() : Optional.of(files.table(1, types)));
  }
}
