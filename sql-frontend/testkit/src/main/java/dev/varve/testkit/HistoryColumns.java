package dev.varve.testkit;

import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a test has said about the columns that make a table a history.
 *
 * @param key empty if it has not been named
 * @param period the start and the end; empty if they have not been named
 */
record HistoryColumns(List<String> key, List<String> period, @Nullable LocalDateTime openEnd) {
  static final HistoryColumns UNSAID = new HistoryColumns(List.of(), List.of(), null);

  /** The named period, or else the columns whose names end in valid_from and valid_to. */
  Optional<List<ResultColumn>> periodIn(ResultTable table) {
    List<ResultColumn> found =
        period.isEmpty()
            ? List.of("valid_from", "valid_to").stream()
                .flatMap(end -> endingIn(table, end).stream())
                .toList()
            : period.stream().flatMap(name -> table.find(name).stream()).toList();
    return found.size() == 2 ? Optional.of(found) : Optional.empty();
  }

  /** As much of the named key as the table has, or else its first column. */
  List<ResultColumn> keyIn(ResultTable table) {
    return key.isEmpty()
        ? table.columns().subList(0, 1)
        : key.stream().flatMap(name -> table.find(name).stream()).toList();
  }

  private static Optional<ResultColumn> endingIn(ResultTable table, String end) {
    return table
        .find(end)
        .or(
            () ->
                table.columns().stream()
                    .filter(column -> column.name().toLowerCase(Locale.ROOT).endsWith(end))
                    .findFirst());
  }
}
