package dev.varve.sql.internal.command.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Rows;
import dev.varve.engine.internal.snapshot.Key;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.session.Output;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CHECK HISTORY. Rows are sorted by key and start, and each key is then swept once, keeping the row
 * that has reached furthest so far. A row that is unusable is reported for that alone.
 */
final class CheckHistory {
  private enum Problem {
    NULL_KEY,
    NULL_START,
    EMPTY_PERIOD,
    DUPLICATE,
    OVERLAP,
    GAP,
    DUPLICATE_ID,
    MISSING,
    STALE,
    EXTRA
  }

  private final Subject subject;
  private final Periods periods;
  private final StatementContext context;
  private final Column shownEnds;
  private final List<List<@Nullable Object>> findings = new ArrayList<>();

  private CheckHistory(Subject subject, StatementContext context) {
    this.subject = subject;
    this.periods = subject.periods();
    this.context = context;
    this.shownEnds =
        subject.meta(Meta.DBT_VALID_TO).orElseThrow().as(periods.type(), context.settings());
  }

  static Output run(Snapshot.CheckHistory statement, StatementContext context) {
    CheckHistory check =
        new CheckHistory(Subject.of(statement.name(), statement.layout(), context), context);
    Sheet rows = check.subject.sheet();
    Sheet source =
        statement.against() == null
            ? rows.pick(new int[0])
            : Sheet.of(context.query(statement.against()));
    Keys keys = Keys.of(check.subject.key(), rows, source, context);
    check.checkPeriods(keys.left(), statement.gapsAllowed());
    check.subject.meta(Meta.DBT_SCD_ID).ifPresent(ids -> check.checkIds(ids, keys.left()));
    if (statement.against() != null) {
      check.compare(source, keys);
    }
    List<Field> fields =
        List.of(
            new Field("PROBLEM", SqlType.VARCHAR),
            new Field("KEY", SqlType.VARCHAR),
            new Field("VALID_FROM", check.periods.type()),
            new Field("VALID_TO", check.periods.type()),
            new Field("DETAIL", SqlType.VARCHAR));
    return Output.of(fields, Rows.ofCells(fields.size(), check.findings));
  }

  private void checkPeriods(List<Key> keys, boolean gapsAllowed) {
    Map<Object, List<Integer>> usable = new LinkedHashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      Key key = keys.get(row);
      if (key.hasNull()) {
        report(Problem.NULL_KEY, key, row, "The key is NULL, in whole or in part.");
      } else if (periods.starts().isNull(row)) {
        report(Problem.NULL_START, key, row, "The row has no start.");
      } else if (compareEnd(row, start(row)) <= 0) {
        String detail =
            compareEnd(row, start(row)) == 0
                ? "The row ends as it starts."
                : "The row ends before it starts.";
        report(Problem.EMPTY_PERIOD, key, row, detail);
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
        report(Problem.DUPLICATE, key, row, "Another row has the same key and start.");
      } else if (reach > 0) {
        String end =
            periods.isOpen(furthest)
                ? "which is still open"
                : "to " + print(periods.ends().get(furthest));
        report(
            Problem.OVERLAP,
            key,
            row,
            "It starts inside the row from " + print(start(furthest)) + " " + end + ".");
      } else if (reach < 0 && !gapsAllowed) {
        report(
            Problem.GAP,
            key,
            periods.ends().get(furthest),
            start(row),
            "No row holds in this period.");
      }
      Object end = periods.ends().get(row);
      if (end == null || compareEnd(furthest, end) < 0) {
        furthest = row;
      }
    }
  }

  private void checkIds(Values ids, List<Key> keys) {
    Map<Object, Key> owners = new HashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      Object id = ids.cells().get(row);
      Key owner = id == null ? null : owners.putIfAbsent(id, keys.get(row));
      if (owner != null) {
        report(
            Problem.DUPLICATE_ID,
            keys.get(row),
            row,
            "A row of key " + owner + " also has the id " + ids.at(row) + ".");
      }
    }
  }

  /** Compares the open rows with a source, and reports each key at most once. */
  private void compare(Sheet source, Keys keys) {
    ListMultimap<Object, Integer> open = MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (int row = 0; row < keys.left().size(); row++) {
      if (periods.isOpen(row) && !subject.isTombstone(row) && !keys.left().get(row).hasNull()) {
        open.put(keys.left().get(row).parts(), row);
      }
    }
    Map<String, SnapshotRun.Check> columns = comparedColumns(source);
    Set<Object> reported = new HashSet<>();
    for (int row = 0; row < source.size(); row++) {
      Key key = keys.right().get(row);
      List<Integer> partners = open.get(key.parts());
      if (partners.isEmpty() && reported.add(key.parts())) {
        report(
            Problem.MISSING,
            key,
            null,
            null,
            "The source has this key, but no row for it is open.");
      }
      for (int partner : reported.contains(key.parts()) ? List.<Integer>of() : partners) {
        String differences = differences(columns, partner, source, row);
        if (!differences.isEmpty() && reported.add(key.parts())) {
          report(Problem.STALE, key, partner, differences + ".");
        }
      }
    }
    keys.right().forEach(key -> open.removeAll(key.parts()));
    for (Collection<Integer> rows : open.asMap().values()) {
      int row = rows.iterator().next();
      report(
          Problem.EXTRA,
          keys.left().get(row),
          row,
          "The row is open, but the source lacks its key.");
    }
  }

  private Map<String, SnapshotRun.Check> comparedColumns(Sheet source) {
    Map<String, SnapshotRun.Check> columns = new LinkedHashMap<>();
    for (String column : source.names()) {
      if (!subject.sheet().has(column)) {
        context.warn(
            "The source's column " + column + " is not in the history, and was not compared.");
      } else if (!subject.metaColumns().containsValue(column)) {
        columns.put(
            column, subject.sheet().differences(source, List.of(column), context.settings()));
      }
    }
    return columns;
  }

  private String differences(
      Map<String, SnapshotRun.Check> columns, int row, Sheet source, int sourceRow) {
    return columns.entrySet().stream()
        .filter(column -> column.getValue().differs(row, sourceRow))
        .map(Map.Entry::getKey)
        .map(
            name ->
                "%s is %s here and %s in the source"
                    .formatted(
                        name, subject.sheet().get(name).at(row), source.get(name).at(sourceRow)))
        .collect(joining("; "));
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
    return periods.print(time, context.settings());
  }

  private void report(Problem problem, Key key, int row, String detail) {
    report(problem, key, periods.starts().get(row), shownEnds.get(row), detail);
  }

  private void report(
      Problem problem, Key key, @Nullable Object from, @Nullable Object to, String detail) {
    findings.add(Arrays.asList(problem.name(), key.toString(), from, to, detail));
  }
}
