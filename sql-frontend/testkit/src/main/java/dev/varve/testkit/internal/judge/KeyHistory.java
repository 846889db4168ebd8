package dev.varve.testkit.internal.judge;

import static java.util.Objects.requireNonNullElse;

import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.table.CellText;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of one key in the order of time, each with its period made half-open. */
record KeyHistory(String name, List<Span> spans) {
  /** An open row ends at {@link LocalDateTime#MAX}, and a row of a type 1 table has no bounds. */
  record Span(TargetRow row, LocalDateTime start, LocalDateTime end) {
    boolean isOpen() {
      return end.equals(LocalDateTime.MAX);
    }
  }

  static SortedMap<List<@Nullable Object>, List<TargetRow>> byKey(List<TargetRow> rows) {
    SortedMap<List<@Nullable Object>, List<TargetRow>> keys = new TreeMap<>(CellText.ROW_ORDER);
    rows.forEach(row -> keys.computeIfAbsent(row.key(), key -> new ArrayList<>()).add(row));
    keys.values().forEach(own -> own.sort(TargetRow.ORDER));
    return keys;
  }

  /**
   * @param rows in their order
   * @param endsWithNext whether each row holds until the next starts
   */
  static KeyHistory of(
      TargetTable target, List<@Nullable Object> key, List<TargetRow> rows, boolean endsWithNext) {
    Validity validity = target.validity();
    List<Span> spans = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      TargetRow row = rows.get(i);
      LocalDateTime end = null;
      if (endsWithNext && i + 1 < rows.size()) {
        end = rows.get(i + 1).from();
      } else if (validity != null && row.to() != null && !row.to().equals(validity.openEnd())) {
        end = row.to().plus(validity.endsBefore());
      }
      spans.add(
          new Span(
              row,
              requireNonNullElse(row.from(), LocalDateTime.MIN),
              requireNonNullElse(end, LocalDateTime.MAX)));
    }
    return new KeyHistory(nameOf(target, key), spans);
  }

  static String nameOf(TargetTable target, List<@Nullable Object> key) {
    return (key.size() == 1 ? target.key().get(0).column().label() : "key")
        + " "
        + CellText.shownTogether(key);
  }

  /** The row that gives the key its values at an instant, or null if it does not exist then. */
  @Nullable TargetRow at(LocalDateTime instant) {
    for (Span span : spans) {
      if (!span.start().isAfter(instant) && span.end().isAfter(instant)) {
        return span.row().tombstone() ? null : span.row();
      }
    }
    return null;
  }

  KeyHistory retimed(UnaryOperator<LocalDateTime> time) {
    return new KeyHistory(
        name,
        spans.stream()
            .map(s -> new Span(s.row(), time.apply(s.start()), time.apply(s.end())))
            .toList());
  }
}
