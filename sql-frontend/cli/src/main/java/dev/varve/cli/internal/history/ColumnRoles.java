package dev.varve.cli.internal.history;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.files.FileSet;
import dev.varve.sql.internal.file.read.ColumnType;
import dev.varve.sql.internal.file.read.FileColumn;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part that each column of some files plays in their history, and so the type it is read as.
 */
final class ColumnRoles {
  static final String FROM = "valid_from";
  static final String TO = "valid_to";

  final List<Integer> keys;
  final List<Integer> times;
  final Optional<DeletionMark> deletionMark;
  final Optional<Integer> deleted;
  final List<Integer> tieBreaks;

  /** The columns of the result, before the period. */
  final List<Integer> shown = new ArrayList<>();

  final List<Integer> tracked;

  /** The type of each column that is read. */
  final Map<Integer, ColumnType> types = new TreeMap<>();

  ColumnRoles(FileSet files, HistoryOptions options) {
    keys = files.findKey(options.keys);
    times = files.find("--time", options.times);
    deletionMark = options.deletionMark();
    deleted = deletionMark.map(mark -> files.find("--deleted", mark.column()));
    tieBreaks = files.find("--tie-break", options.tieBreaks);

    if (!times.isEmpty()) {
      files.requireInEveryFile("--time", times);
    }
    List<Integer> excepted = files.find("--except", options.excepted);
    List<Integer> chosen = files.find("--track", options.tracked);
    refuseBoth(files, keys, "--key", times, "--time");
    refuseBoth(files, keys, "--key", excepted, "--except");
    refuseBoth(files, chosen, "--track", excepted, "--except");
    List<Integer> named = files.find("", options.namedColumns());
    IntStream.range(0, files.names().size())
        .filter(
            column ->
                named.contains(column) || excepted.contains(column) || !files.leavesOut(column))
        .filter(column -> !excepted.contains(column) && !yieldsToPeriod(files, column))
        .forEach(shown::add);
    // These differ from row to row even where nothing has changed.
    List<Integer> steering =
        Stream.of(times.stream(), deleted.stream(), tieBreaks.stream()).flatMap(s -> s).toList();
    tracked =
        shown.stream()
            .filter(column -> !keys.contains(column))
            .filter(
                column -> chosen.isEmpty() ? !steering.contains(column) : chosen.contains(column))
            .toList();
    Stream.concat(shown.stream(), steering.stream())
        .forEach(column -> types.computeIfAbsent(column, c -> infer(files, c)));
  }

  SqlType type(int column) {
    return Objects.requireNonNull(types.get(column)).sql();
  }

  private ColumnType infer(FileSet files, int column) {
    if (times.contains(column)) {
      return ColumnType.inferTime(files.evidence(times));
    }
    List<FileColumn> evidence = files.evidence(List.of(column));
    if (keys.contains(column)) {
      return ColumnType.inferKey(evidence);
    }
    return tieBreaks.contains(column)
        ? ColumnType.inferOrder(evidence)
        : ColumnType.inferTracked(evidence);
  }

  /** A time column may have the name of the period's start, which then takes its place. */
  private boolean yieldsToPeriod(FileSet files, int column) {
    String name = files.names().get(column);
    boolean clashes = ColumnNames.match(name, FROM) || ColumnNames.match(name, TO);
    if (clashes && !times.contains(column)) {
      throw new BadInput(
          "The result adds %s and %s, but the input has a column %s too. Leave it out with --except.",
          FROM, TO, name);
    }
    return clashes;
  }

  private static void refuseBoth(
      FileSet files, List<Integer> columns, String option, List<Integer> others, String other) {
    for (int column : columns) {
      if (others.contains(column)) {
        throw new BadInput(
            "The column %s cannot be in both %s and %s.", files.names().get(column), option, other);
      }
    }
  }
}
