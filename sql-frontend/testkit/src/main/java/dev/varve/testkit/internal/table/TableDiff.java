package dev.varve.testkit.internal.table;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.display.TextTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Two lists of rows as one table: {@code -} marks a row that is missing, and {@code +} one that was
 * not expected. Sort both lists first if their order means nothing.
 */
public final class TableDiff {
  private static final int CONTEXT = 3;
  private static final int MOST_LINES = 60;

  private final List<String> header;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<Character> marks = new ArrayList<>();

  public TableDiff(List<String> header, List<List<String>> expected, List<List<String>> actual) {
    this.header = header;
    Multiset<List<String>> stillExpected = HashMultiset.create(expected);
    Multiset<List<String>> stillActual = HashMultiset.create(actual);
    int e = 0;
    int a = 0;
    while (e < expected.size() || a < actual.size()) {
      boolean both = e < expected.size() && a < actual.size();
      if (both && expected.get(e).equals(actual.get(a))) {
        stillExpected.remove(expected.get(e++));
        stillActual.remove(actual.get(a));
        add(' ', actual.get(a++));
      } else if (e == expected.size()
          || (both
              && stillActual.contains(expected.get(e))
              && !stillExpected.contains(actual.get(a)))) {
        stillActual.remove(actual.get(a));
        add('+', actual.get(a++));
      } else {
        stillExpected.remove(expected.get(e));
        add('-', expected.get(e++));
      }
    }
  }

  public boolean isEmpty() {
    return !marks.contains('-') && !marks.contains('+');
  }

  /** The table, without the equal rows that are far from any difference. */
  @Override
  public String toString() {
    List<String> table = new ArrayList<>();
    new TextTable(header, column -> false).print(rows, table::add);
    List<String> lines = new ArrayList<>(List.of("  " + table.get(0), "  " + table.get(1)));
    for (int row = 0; row < rows.size(); row++) {
      if (lines.size() >= MOST_LINES) {
        lines.add("  ... and " + (rows.size() - row) + " more rows");
        break;
      }
      if (isNearDifference(row)) {
        lines.add(marks.get(row) + " " + table.get(row + 2).stripTrailing());
      } else if (row == 0 || isNearDifference(row - 1)) {
        lines.add("  ...");
      }
    }
    lines.add("(- expected but missing, + found but not expected)");
    return String.join("\n", lines);
  }

  private void add(char mark, List<String> row) {
    marks.add(mark);
    rows.add(row);
  }

  private boolean isNearDifference(int row) {
    return marks
        .subList(Math.max(0, row - CONTEXT), Math.min(marks.size(), row + CONTEXT + 1))
        .stream()
        .anyMatch(mark -> mark != ' ');
  }
}
