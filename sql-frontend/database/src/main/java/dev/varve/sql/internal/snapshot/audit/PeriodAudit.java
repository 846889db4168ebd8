package dev.varve.sql.internal.snapshot.audit;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.snapshot.Key;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.type.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the faults among a history's keys and periods. Each key's rows are sorted by start and
 * swept once, keeping the row that has reached furthest so far. An unusable row is reported for
 * that alone.
 */
final class PeriodAudit {
  private final Periods periods;
  private final UnaryOperator<Object> shownEnd;
  private final Findings findings;
  private final Formats formats;

  PeriodAudit(Periods shown, boolean inclusive, Findings findings, Formats formats) {
    InclusiveEnds ends = inclusive ? new InclusiveEnds(shown, formats) : null;
    this.periods = ends == null ? shown : ends.exclusive();
    this.shownEnd = ends == null ? UnaryOperator.identity() : ends::shown;
    this.findings = findings;
    this.formats = formats;
  }

  void run(List<Key> keys, boolean gapsAllowed) {
    Map<Object, List<Integer>> usable = new LinkedHashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      Key key = keys.get(row);
      if (key.hasNull()) {
        findings.add(Problem.NULL_KEY, key, row, "The key is NULL, in whole or in part.");
      } else if (periods.starts().isNull(row)) {
        findings.add(Problem.NULL_START, key, row, "The row has no start.");
      } else if (compareEnd(row, start(row)) <= 0) {
        String detail =
            start(row).equals(shownEnd(row))
                ? "The row ends as it starts."
                : "The row ends before it starts.";
        findings.add(Problem.EMPTY_PERIOD, key, row, detail);
      } else {
        usable.computeIfAbsent(key.parts(), parts -> new ArrayList<>()).add(row);
      }
    }
    for (List<Integer> rows : usable.values()) {
      rows.sort(Comparator.comparing(this::start, periods.type()::compare));
      sweep(keys.get(rows.get(0)), rows, gapsAllowed);
    }
  }

  private void sweep(Key key, List<Integer> rows, boolean gapsAllowed) {
    int furthest = rows.get(0);
    for (int i = 1; i < rows.size(); i++) {
      int row = rows.get(i);
      int reach = compareEnd(furthest, start(row));
      if (start(row).equals(start(rows.get(i - 1)))) {
        findings.add(Problem.DUPLICATE, key, row, "Another row has the same key and start.");
      } else if (reach > 0) {
        String end =
            periods.isOpen(furthest) ? "which is still open" : "to " + print(shownEnd(furthest));
        findings.add(
            Problem.OVERLAP,
            key,
            row,
            "It starts inside the row from " + print(start(furthest)) + " " + end + ".");
      } else if (reach < 0 && !gapsAllowed) {
        findings.add(
            Problem.GAP,
            key,
            periods.ends().get(furthest),
            shownEnd.apply(start(row)),
            "No row holds in this period.");
      }
      Object end = periods.ends().get(row);
      if (end == null || compareEnd(furthest, end) < 0) {
        furthest = row;
      }
    }
  }

  private Object shownEnd(int row) {
    return shownEnd.apply(requireNonNull(periods.ends().get(row)));
  }

  private Object start(int row) {
    return requireNonNull(periods.starts().get(row));
  }

  /** Orders a row's end against a time. An open end is after all. */
  private int compareEnd(int row, Object time) {
    Object end = periods.ends().get(row);
    return end == null ? 1 : periods.type().compare(end, time);
  }

  private String print(@Nullable Object time) {
    return periods.print(time, formats);
  }
}
