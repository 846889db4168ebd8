package dev.varve.cli.internal.history;

import static java.util.Objects.requireNonNull;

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
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "varve history FILE... --key C[,C] (--time C[,C] | --snapshots) [OPTIONS]",
    description = {
      "Turns data files into a type 2 history.",
      "Rows and files may come in any order. The result has the files' columns, then valid_from and"
          + " valid_to. A version holds from valid_from up to, and without, valid_to.",
      "",
      "  varve history changes.csv --key id --time modified,created",
      "  varve history exports/*.csv --key id --snapshots --timeline"
    })
public final class HistoryCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A data file, or - for standard input.")
  List<String> files = new ArrayList<>();

  @Mixin HistoryOptions history = new HistoryOptions();

  @Option(
      names = "--as-of",
      paramLabel = "TIME",
      converter = TimeArgument.Converter.class,
      description = "Show only the versions that held at this time.")
  @Nullable TimeArgument asOf;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ChartOptions chart = new ChartOptions();

  @ArgGroup(validate = false, heading = FileOptions.HEADING)
  FileOptions reading = new FileOptions();

  @Override
  public ExitStatus run(Console console) throws IOException {
    history.validate();
    List<String> ordered = new ArrayList<>(files);
    Map<String, TimeArgument> times = new HashMap<>();
    if (history.snapshots) {
      SnapshotNames names = new SnapshotNames(files, reading);
      files.forEach(file -> times.put(file, names.timeOf(file)));
      ZoneId zone = reading.zone().orElse(ZoneOffset.UTC);
      ordered.sort(
          Comparator.comparing((String file) -> requireNonNull(times.get(file)).instant(zone))
              .thenComparing(Comparator.naturalOrder()));
    }
    DrawnHistory versions =
        load(
            ordered, ordered.stream().filter(times::containsKey).map(times::get).toList(), console);
    chart.writePage(versions, Optional.empty(), ordered);
    if (!chart.timeline || output.format != Format.TABLE) {
      output.print(versions.rows(), console);
    }
    chart.drawTimeline(versions, output.format, console);
    return ExitStatus.OK;
  }

  private DrawnHistory load(List<String> paths, List<TimeArgument> times, Console console) {
    FileSet set = FileSet.open(paths, reading, history.namedColumns(), console);
    List<String> warnings = new ArrayList<>(set.columnChanges());
    try (ClientSession session = Database.create(null).connect()) {
      return new HistoryLoader(set, history, times, reading.zone())
          .load(session, asOf, warnings::add);
    } finally {
      set.warnings().forEach(console::warn);
      warnings.forEach(console::warn);
    }
  }
}
