package dev.varve.testkit;

import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableDiff;
import dev.varve.testkit.internal.table.TimelineDiff;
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
  Optional<String> difference(String complaint, Rows rows, ResultTable contents) {
    ResultTable expected = rows.typedLike(contents, subject);
    ResultTable actual = contents.select(expected.columns());
    TableDiff diff =
        new TableDiff(ResultColumn.labels(expected.columns()), shown(expected), shown(actual));
    if (diff.isEmpty()) {
      return Optional.empty();
    }
    List<String> lines =
        new ArrayList<>(List.of(subject + " " + complaint + ":", "", diff.toString()));
    TimelineDiff timelines = new TimelineDiff(history.openEnd());
    draw(expected, timelines::addExpected);
    draw(actual, timelines::addActual);
    lines.addAll(timelines.paragraph());
    return Optional.of(String.join("\n", lines));
  }

  void assertEqual(Rows rows, ResultTable contents) {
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

  private void draw(ResultTable table, Side side) {
    List<ResultColumn> period = history.periodIn(table).orElse(List.of());
    if (period.isEmpty()) {
      return;
    }
    List<ResultColumn> key =
        history.keyIn(table).stream().filter(column -> !period.contains(column)).toList();
    List<ResultColumn> rest =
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
  private List<List<String>> shown(ResultTable table) {
    List<ResultColumn> order = new ArrayList<>(history.keyIn(table));
    history.periodIn(table).ifPresent(order::addAll);
    order.addAll(table.columns());
    List<Integer> places = order.stream().map(table.columns()::indexOf).toList();
    return table.rows().stream()
        .sorted(
            Comparator.comparing(row -> places.stream().map(row::get).toList(), CellText.ROW_ORDER))
        .map(CellText::shownEach)
        .toList();
  }
}
