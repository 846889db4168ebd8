package dev.varve.cli.internal.history;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.TimeArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the rows of some files become a history. */
final class HistoryOptions {
  @Option(
      names = "--key",
      required = true,
      split = ",",
      paramLabel = "C",
      description = "The columns that identify what a row describes.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--time",
      split = ",",
      paramLabel = "C",
      description = "Each row is a change, at the first of these columns that is not empty.")
  List<String> times = new ArrayList<>();

  @Option(
      names = "--snapshots",
      description =
          "Each file is the whole table, at the date in its name. A key that is missing is deleted.")
  boolean snapshots;

  @Option(
      names = "--deleted",
      paramLabel = "C[=V,V]",
      description =
          "The column that marks a deletion: by the given values, or else by true, yes, 1, D or a date.")
  @Nullable String deleted;

  @Option(
      names = "--tie-break",
      split = ",",
      paramLabel = "C",
      description =
          "Of a key's changes at one time, the one that is highest in these columns wins.")
  List<String> tieBreaks = new ArrayList<>();

  @Option(
      names = "--line-order",
      description = "Of a key's changes that still tie, the later line wins, or the later file.")
  boolean lineOrder;

  @Option(
      names = "--track",
      split = ",",
      paramLabel = "C",
      description =
          "Only a change in these columns starts a version. The others show their latest value.")
  List<String> tracked = new ArrayList<>();

  @Option(
      names = "--except",
      split = ",",
      paramLabel = "C",
      description = "Leave these columns out.")
  List<String> excepted = new ArrayList<>();

  @Option(
      names = "--open-end",
      paramLabel = "TIME",
      converter = TimeArgument.Converter.class,
      description = "The valid_to of current versions, such as 9999-12-31. The default is NULL.")
  @Nullable TimeArgument openEnd;

  void validate() {
    if (times.isEmpty() != snapshots) {
      throw new BadInput(
          "Give either --time, if each row is a change, or --snapshots, if each file is the whole table.");
    }
    if (snapshots && (lineOrder || !tieBreaks.isEmpty())) {
      throw new BadInput("--tie-break and --line-order need --time: a snapshot has each key once.");
    }
  }

  Optional<DeletionMark> deletionMark() {
    return Optional.ofNullable(deleted).map(DeletionMark::new);
  }

  /** The columns that an option gives a part. */
  List<String> namedColumns() {
    return Stream.of(
            keys,
            times,
            tieBreaks,
            tracked,
            deletionMark().map(DeletionMark::column).stream().toList())
        .flatMap(List::stream)
        .toList();
  }
}
