package dev.varve.cli.internal.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.files.FileSet;
import dev.varve.cli.internal.timeline.DrawnHistory;
import dev.varve.cli.internal.timeline.Instants;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.history.FieldChoice;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryShape.PeriodFields;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.engine.internal.history.Outcome;
import dev.varve.engine.internal.history.TrackingOptions;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Feeds files to a history table, one at a time. The table's fields are the shown columns, and then
 * the period.
 */
final class HistoryLoader {
  private static final int PLACES_SHOWN = 5;

  private final FileSet files;
  private final ColumnRoles columns;
  private final HistoryOptions options;
  private final SqlType timeType;
  private final int from;

  HistoryLoader(FileSet files, ColumnRoles columns, HistoryOptions options) {
    this.files = files;
    this.columns = columns;
    this.options = options;
    this.from = columns.shown.size();
    if (options.snapshots) {
      boolean days =
          IntStream.range(0, files.files().size()).allMatch(f -> Instants.isWholeDay(timeOf(f)));
      this.timeType = days ? SqlType.DATE : SqlType.TIMESTAMP_NTZ;
    } else {
      this.timeType = columns.type(columns.times.get(0));
    }
  }

  DrawnHistory load(ZoneId zone, Consumer<String> warnings) {
    LocalDateTime openEnd =
        options.openEnd == null ? null : options.openEnd.onScale(timeType, zone);
    Long openCell = openEnd == null ? null : Instants.cell(timeType, openEnd, "--open-end");
    columns
        .tieBreak
        .filter(column -> columns.type(column).equals(SqlType.VARCHAR))
        .ifPresent(
            column ->
                warnings.accept(
                    "--tie-break compares "
                        + DisplayText.printable(files.names().get(column))
                        + " as text, in which 9 comes after 10"));
    PeriodFields period = new PeriodFields(from, from + 1, openCell);
    HistoryShape shape =
        new HistoryShape(
            fields(columns.keys), period, /* lastTieWins= */ false, /* keepsRepeats= */ false);
    HistoryState state = HistoryState.empty(from + 2, shape);
    for (int file = 0; file < files.files().size(); file++) {
      if (options.snapshots && files.files().get(file).size() == 0) {
        warnings.accept(
            files.files().get(file).name() + ": it has no rows, so every key ends there");
      }
      try {
        state = apply(state, file);
      } catch (HistoryViolation violation) {
        throw explain(violation, file);
      }
    }
    RowBatch rows = state.scan().project(RowNumbers.range(0, from + 2));
    return new DrawnHistory(
        printed(rows), fields(columns.keys), fields(columns.tracked), from, from + 1, openEnd);
  }

  private HistoryState apply(HistoryState state, int file) {
    FileObservations input = read(file);
    input.requireKeys();
    Set<Integer> tracked = Set.copyOf(fields(columns.tracked));
    TrackingOptions tracking =
        new TrackingOptions(new FieldChoice(tracked, /* allExcept= */ false), FieldChoice.NONE);
    Outcome outcome =
        options.snapshots
            ? state.applySnapshot(input.asSnapshot(), instantOf(file), tracking)
            : state.applyChanges(input.asFeed(), tracking);
    return outcome.state();
  }

  private PrintedRows printed(RowBatch rows) {
    List<Field> period =
        List.of(new Field(ColumnRoles.FROM, timeType), new Field(ColumnRoles.TO, timeType));
    return files.printed(columns.shown, columns.types, rows, period);
  }

  private BadInput explain(HistoryViolation violation, int file) {
    Object instant = violation.times().isEmpty() ? null : violation.times().get(0);
    String time = new Value(timeType, instant).toString();
    String key =
        IntStream.range(0, violation.key().size())
            .mapToObj(
                i ->
                    files.names().get(columns.keys.get(i))
                        + " = "
                        + new Value(columns.type(columns.keys.get(i)), violation.key().get(i)))
            .map(DisplayText::printable)
            .collect(joining(", "));
    return switch (violation.kind()) {
      case PAST_OPEN_END ->
          new BadInput(
              "%s has the time %s, which is not before --open-end.",
              files.files().get(file).name(), time);
      case DUPLICATE_KEY ->
          new BadInput(
              "A snapshot has %s more than once:%s%nMend the file, or add a column to --key.",
              key, places(violation, file, file));
      case CONFLICT_IN_STATEMENT, CONFLICT_WITH_EARLIER, CONFLICT_OF_SNAPSHOT ->
          new BadInput(
              "The input disagrees about %s at %s:%s%n%s",
              key,
              time,
              places(violation, 0, file),
              options.snapshots
                  ? "Keep one file for each date."
                  : "Remove a row, or name the column that decides with --tie-break.");
      default -> throw violation;
    };
  }

  /** Reads the files again to find the rows at fault, which spares a good run their places. */
  private String places(HistoryViolation violation, int firstFile, int lastFile) {
    Object instant = violation.times().get(0);
    List<String> places = new ArrayList<>();
    for (int file = firstFile; file <= lastFile; file++) {
      if (options.snapshots && !Long.valueOf(instantOf(file)).equals(instant)) {
        continue;
      }
      FileObservations input = read(file);
      Column instants =
          options.snapshots ? Column.repeat(instant, input.rows().size()) : input.instants();
      List<String> found =
          input
              .find(violation.key())
              .filter(row -> requireNonNull(instants.get(row)).equals(instant))
              .mapToObj(input::place)
              .toList();
      places.addAll(
          found.isEmpty() && options.snapshots
              ? List.of(input.file() + ", which lacks it")
              : found);
    }
    return places.stream().limit(PLACES_SHOWN).map(place -> "\n  " + place).collect(joining());
  }

  private FileObservations read(int file) {
    return new FileObservations(
        files.files().get(file).name(), files.names(), columns, files.read(file, columns.types));
  }

  private LocalDateTime timeOf(int file) {
    return SnapshotNames.timeOf(files.files().get(file).name());
  }

  private long instantOf(int file) {
    return Instants.cell(timeType, timeOf(file), "--snapshots");
  }

  private List<Integer> fields(List<Integer> fileColumns) {
    return fileColumns.stream().map(columns.shown::indexOf).toList();
  }
}
