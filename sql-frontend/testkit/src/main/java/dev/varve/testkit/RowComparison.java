package dev.varve.testkit;

import dev.varve.testkit.internal.table.Cells;
import dev.varve.testkit.internal.table.Column;
import dev.varve.testkit.internal.table.RowDiff;
import dev.varve.testkit.internal.table.Table;
import dev.varve.testkit.internal.table.Timelines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares rows in any order, and explains a difference with a diff and, for versions, a timeline.
 */
record RowComparison(String subject, HistoryColumns history) {
  /** The explanation, which starts with the subject and the complaint; empty if they are equal. */
  Optional<String> difference(String complaint, Rows rows, Table contents) {
    Table expected = rows.typedLike(contents, subject);
    Table actual = contents.select(expected.columns());
    RowDiff diff = new RowDiff(Column.labels(expected.columns()), shown(expected), shown(actual));
    if (diff.isEmpty()) {
      return Optional.empty();
    }
    List<String> lines =
        new ArrayList<>(List.of(subject + " " + complaint + ":", "", diff.toString()));
    Timelines timelines = new Timelines(history.openEnd());
    draw(expected, timelines::addExpected);
    draw(actual, timelines::addActual);
    lines.addAll(timelines.paragraph());
    return Optional.of(String.join("\n", lines));
  }

  void assertEqual(Rows rows, Table contents) {
    Optional<String> difference = difference("has other rows than expected", rows, contents);
    if (difference.isPresent()) {
      throw new AssertionError(difference.get());
    }
  }

  private interface Side {
    void add(
        List<@Nullable Object> key,
        @Nullable Object from,
        @Nullable Object to,
        List<@Nullable Object> values);
  }

  private void draw(Table table, Side side) {
    List<Column> period = history.periodIn(table).orElse(List.of());
    if (period.isEmpty()) {
      return;
    }
    List<Column> key =
        history.keyIn(table).stream().filter(column -> !period.contains(column)).toList();
    List<Column> rest =
        table.columns().stream()
            .filter(column -> !key.contains(column) && !period.contains(column))
            .toList();
    List<List<@Nullable Object>> keys = table.select(key).rows();
    List<List<@Nullable Object>> periods = table.select(period).rows();
    List<List<@Nullable Object>> values = table.select(rest).rows();
    for (int i = 0; i < keys.size(); i++) {
      side.add(keys.get(i), periods.get(i).get(0), periods.get(i).get(1), values.get(i));
    }
  }

  /** In the order of key and start, where there are such columns. */
  private List<List<String>> shown(Table table) {
    List<Column> order = new ArrayList<>(history.keyIn(table));
    history.periodIn(table).ifPresent(order::addAll);
    order.addAll(table.columns());
    List<Integer> places = order.stream().map(table.columns()::indexOf).toList();
    return table.rows().stream()
        .sorted(
            Comparator.comparing(row -> places.stream().map(row::get).toList(), Cells.ROW_ORDER))
        .map(Cells::shownEach)
        .toList();
  }
}
