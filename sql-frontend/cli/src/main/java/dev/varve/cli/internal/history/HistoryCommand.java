package dev.varve.cli.internal.history;

import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.cli.internal.command.Inputs;
import dev.varve.cli.internal.command.OutputOptions;
import dev.varve.cli.internal.command.Subcommand;
import dev.varve.cli.internal.command.TimeArgument;
import dev.varve.cli.internal.console.Console;
import dev.varve.cli.internal.console.Format;
import dev.varve.cli.internal.console.ProgressBar;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.cli.internal.files.FileSet;
import dev.varve.cli.internal.timeline.ChartOptions;
import dev.varve.cli.internal.timeline.DrawnHistory;
import dev.varve.sql.internal.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    customSynopsis = "varve history FILE... --key C[,C] (--time C[,C] | --snapshots) [OPTIONS]",
    description = {
      "Turns CSV or JSON Lines files into a type 2 history.",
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
    if (history.snapshots) {
      ordered.forEach(SnapshotNames::timeOf);
      ordered.sort(
          Comparator.comparing(SnapshotNames::timeOf).thenComparing(Comparator.naturalOrder()));
    }
    DrawnHistory versions = load(Inputs.of(ordered, console), console);
    if (asOf != null) {
      versions = versions.asOf(asOf.onScale(versions.rows().type(versions.from()), reading.zone()));
    }
    versions = versions.sorted();
    chart.writePage(versions, ordered);
    if (!chart.timeline || output.format != Format.TABLE) {
      output.format.print(versions.rows(), console.out());
    }
    chart.drawTimeline(versions, output.format, console);
    return ExitStatus.OK;
  }

  private DrawnHistory load(List<InputFile> inputs, Console console) {
    List<String> warnings = new ArrayList<>();
    try (ProgressBar progress = FileSet.progress(inputs, console)) {
      FileSet set = FileSet.open(inputs, reading.readOptions(), progress);
      warnings.addAll(set.warnings());
      return new HistoryLoader(set, new ColumnRoles(set, history), history)
          .load(reading.zone(), warnings::add);
    } finally {
      warnings.forEach(console::warn);
    }
  }
}
