package dev.varve.testkit.internal.report;

import static dev.varve.testkit.internal.report.SavedChecks.EARLIER;
import static dev.varve.testkit.internal.report.SavedChecks.VIEW;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.LoadWindow;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.CurrentFlag;
import dev.varve.testkit.internal.run.TargetTable.Mark;
import dev.varve.testkit.internal.run.TargetTable.Periods;
import dev.varve.testkit.internal.run.TargetTable.PreviousValue;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.run.TargetTable.SurrogateKey;
import dev.varve.testkit.internal.run.TargetTable.Tombstone;
import dev.varve.testkit.internal.run.TargetTable.VersionNumber;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queries of a saved test. They are as lenient as the verifier, so that any fix passes: equal
 * neighbours are joined, and a reading of the clock stands for its batch.
 */
final class SavedChecks {
  /** A query, and the rows that it must give. */
  record Check(String comment, String sql, List<List<@Nullable Object>> rows) {}

  static final String VIEW = "varve_rows";
  static final String EARLIER = "varve_rows_before";

  private final Rig rig;
  private final TargetTable target;
  private final Failure failure;
  private final String key;

  SavedChecks(Rig rig, Failure failure) {
    this.rig = rig;
    this.target = rig.target();
    this.failure = failure;
    this.key = list(target.key().stream());
  }

  /** A view of the judged rows, with half-open periods in UTC. */
  String view() {
    List<String> items = new ArrayList<>(List.of(shown()));
    target.marks().forEach(mark -> items.add(sql(mark.column())));
    Periods periods = target.periods();
    if (periods != null) {
      items.add(time(periods, periods.from(), periods.validity().firstStart()) + " AS varve_from");
      items.add(end(periods) + " AS varve_to");
    }
    items.add(isTombstone() + " AS varve_deleted");
    String others =
        rig.rules().reservedKeys().stream()
            .sorted(CellText.ROW_ORDER)
            .map(one -> "NOT (" + isKey(one) + ")")
            .collect(joining(" AND "));
    return "CREATE OR REPLACE TEMPORARY VIEW %s AS\nSELECT %s\nFROM %s%s"
        .formatted(
            VIEW,
            String.join(", ", items),
            target.name(),
            others.isEmpty() ? "" : " WHERE " + others);
  }

  /** Whether the checks compare the rows with those before the last run. */
  boolean looksBack() {
    return failure.error().isEmpty()
        && (failure.isOfRerun()
            || (failure.feed().batches().size() > 1
                && target.marks().stream().anyMatch(this::looksBack)));
  }

  private boolean looksBack(Mark mark) {
    return mark instanceof SurrogateKey
        || target.versionFlag().isPresent()
        || (mark instanceof PreviousValue
            && target.periods() == null
            && failure.showsEveryStep(target));
  }

  List<Check> checks() {
    if (failure.isOfRerun()) {
      String counted = "SELECT *, COUNT(*) AS copies FROM %s GROUP BY ALL";
      String sql =
          "(%1$s EXCEPT %2$s)\nUNION ALL (%2$s EXCEPT %1$s)"
              .formatted(counted.formatted(VIEW), counted.formatted(EARLIER));
      return looksBack() ? List.of(none("The last run changed nothing.", sql)) : List.of();
    }
    if (failure.isOfTimelessBurst()) {
      return List.of(oneWinner());
    }
    List<Check> tests =
        rig.checks().tests().stream().map(test -> none(test.name(), test.sql())).toList();
    if (failure.error().isEmpty() && failure.fault().key().isEmpty() && !tests.isEmpty()) {
      // Only a data test failed, on rows that were as expected. So a fix must change those.
      return tests;
    }
    List<Check> checks = new ArrayList<>();
    Validity validity = target.validity();
    if (validity == null) {
      checks.add(
          new Check(
              "Each key's latest values.",
              "SELECT " + shown() + " FROM " + live(),
              expected(null)));
    } else {
      checks.add(periods());
      checks.add(
          new Check("The versions, with equal neighbours joined.", versions(), expected(validity)));
    }
    if (target.versionFlag().isPresent()) {
      checks.addAll(new SavedVersionChecks(target, failure.feed(), looksBack()).checks());
    } else {
      target.marks().forEach(mark -> checks.addAll(laws(mark)));
    }
    checks.addAll(tests);
    return checks;
  }

  /** After an error the fault names no winners, so only the rows are counted. */
  private Check oneWinner() {
    List<String> winners = new ArrayList<>();
    for (TargetRow row : failure.fault().expected()) {
      winners.add(
          Streams.zip(
                  target.values().stream().map(Shown::column),
                  row.values().stream(),
                  (column, cell) ->
                      "EQUAL_NULL(%s, %s)"
                          .formatted(
                              sql(column), column.kind().literal(column.kind().cellIfAny(cell))))
              .collect(joining(" AND ")));
    }
    return none(
        "The key has one current row, which is one of the last batch.",
        "SELECT COUNT(*) FROM %s%s\nHAVING COUNT(*) <> 1%s"
            .formatted(
                live(),
                target.periods() == null ? "" : " AND varve_to IS NULL",
                winners.isEmpty() ? "" : " OR COUNT_IF(" + String.join(" OR ", winners) + ") = 0"));
  }

  private Check periods() {
    String gap =
        rig.usesLoadTime()
            ? "\n  OR (next_from > varve_to AND %s = %s)"
                .formatted(batch("next_from"), batch("varve_to"))
            : "";
    return none(
        "No period is empty, and each fits the next.",
        """
        SELECT %s, varve_from, varve_to, LEAD(varve_from) %s AS next_from FROM %s
        QUALIFY varve_from IS NULL OR (varve_to <= varve_from AND NOT varve_deleted)
          OR next_from < COALESCE(varve_to, '9999-12-31')%s\
        """
            .formatted(key, over(key), VIEW, gap));
  }

  private String versions() {
    return """
        WITH marked AS (
          SELECT %1$s, varve_from, varve_to, IFF(LAG(varve_to) %2$s = varve_from, 0, 1) AS starts_run
          FROM %3$s),
        numbered AS (SELECT *, SUM(starts_run) %2$s AS run_number FROM marked),
        joined AS (
          SELECT %1$s, MIN(varve_from) AS starts, MAX_BY(varve_to, varve_from) AS ends
          FROM numbered GROUP BY %1$s, run_number)
        SELECT %1$s, %4$s AS starts, %5$s AS ends FROM joined\
        """
        .formatted(shown(), over(shown()), live(), batch("starts"), batch("ends"));
  }

  private List<Check> laws(Mark mark) {
    String column = sql(mark.column());
    String rows = "SELECT " + key + ", " + column + " FROM ";
    if (mark instanceof CurrentFlag flag) {

      return List.of(
          none(
              "The open rows are the current ones.",
              rows + live() + " AND " + isOn(target, flag) + " <> (varve_to IS NULL)"));
    } else if (mark instanceof VersionNumber number) {
      String sql =
          "%s%s QUALIFY %3$s IS NULL OR %3$s <= LAG(%3$s) %4$s"
              + (number.isDense()
                  ? "\n  OR (LAG(varve_to) %4$s = varve_from AND %3$s <> LAG(%3$s) %4$s + 1)"
                  : "")
              + (number.first() == null ? "" : "\n  OR (ROW_NUMBER() %4$s = 1 AND %3$s <> %5$s)");
      return List.of(
          none(
              "Version numbers count the versions.",
              sql.formatted(rows, live(), column, over(key), CellText.text(number.first()))));
    } else if (mark instanceof PreviousValue previous && target.periods() == null) {
      return looksBack() && looksBack(mark) ? List.of(overwritten(previous)) : List.of();
    } else if (mark instanceof PreviousValue previous) {
      String sql =
          "%s%s QUALIFY LAG(varve_to) %3$s = varve_from\n  AND LAG(%4$s) %3$s IS DISTINCT FROM %5$s\n  AND (LAG(%4$s) %3$s IS DISTINCT FROM %4$s OR LAG(%5$s) %3$s IS DISTINCT FROM %5$s)";
      return List.of(
          none(
              "Previous values are right.",
              sql.formatted(rows, live(), over(key), sql(previous.of()), column)));
    }
    Check unique =
        none(
            "No two rows share a surrogate key.",
            rows + VIEW + " QUALIFY COUNT(*) OVER (PARTITION BY " + column + ") > 1");
    String version = target.periods() == null ? key : key + ", varve_from";
    Check stable =
        none(
            "A version keeps its surrogate key.",
            "SELECT %1$s FROM %2$s n JOIN %3$s o USING (%1$s) WHERE n.%4$s IS DISTINCT FROM o.%4$s"
                .formatted(version, VIEW, EARLIER, column));
    return looksBack() ? List.of(unique, stable) : List.of(unique);
  }

  private Check overwritten(PreviousValue previous) {
    String changes =
        target.values().stream()
            .map(one -> "n.%1$s IS DISTINCT FROM o.%1$s".formatted(sql(one.column())))
            .collect(joining(" OR "));
    return none(
        "Previous values are right.",
        """
        SELECT %1$s, n.%2$s FROM %4$s n JOIN %5$s o USING (%1$s)
        WHERE NOT n.varve_deleted AND NOT o.varve_deleted
          AND NOT (EQUAL_NULL(n.%3$s, o.%3$s) AND EQUAL_NULL(n.%2$s, o.%2$s))
          AND NOT (EQUAL_NULL(n.%2$s, o.%3$s) AND (%6$s))\
        """
            .formatted(key, sql(previous.column()), sql(previous.of()), VIEW, EARLIER, changes));
  }

  private List<List<@Nullable Object>> expected(@Nullable Validity validity) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<ResultColumn> columns =
        Stream.concat(target.key().stream(), target.values().stream()).map(Shown::column).toList();
    for (TargetRow row : ImmutableList.sortedCopyOf(TargetRow.ORDER, failure.expected())) {
      List<@Nullable Object> cells =
          ResultColumn.cells(
              columns, Lists.newArrayList(Iterables.concat(row.key(), row.values())));
      if (validity != null) {
        cells.add(row.from());
        cells.add(
            row.to() == null || row.to().equals(validity.openEnd())
                ? null
                : row.to().plus(validity.endsBefore()));
      }
      rows.add(cells);
    }
    return rows;
  }

  private String live() {
    boolean hasNullKeys = failure.disturbance().law() == Input.NULL_KEYS;
    return VIEW
        + " WHERE NOT varve_deleted"
        + target.versionFlag().map(flag -> " AND " + isOn(target, flag)).orElse("")
        + (hasNullKeys ? " AND " + sql(target.key().get(0).column()) + " IS NOT NULL" : "");
  }

  /** A time, or the start of the batch during whose load the clock read it. */
  private String batch(String time) {
    if (!rig.usesLoadTime()) {
      return time;
    }
    StringBuilder sql = new StringBuilder("CASE");
    for (LoadWindow window : Lists.reverse(LoadWindow.of(failure.rounds()))) {
      String start = timestamp(window.start());
      sql.append(
          "\n    WHEN %s BETWEEN %s AND %s THEN %2$s"
              .formatted(time, start, timestamp(window.start().plus(PipelineRun.SLOT))));
    }
    return sql + "\n    ELSE " + time + " END";
  }

  private String end(Periods periods) {
    Validity validity = periods.validity();
    if (periods.to() == null) {
      return "LEAD(varve_from) " + over(key);
    }
    String end = time(periods, periods.to(), validity.openEnd());
    if (validity.openEnd() != null) {
      end = "NULLIF(" + end + ", " + timestamp(validity.openEnd()) + ")";
    }
    return validity.endsBefore().isZero()
        ? end
        : "DATEADD(nanosecond, " + validity.endsBefore().toNanos() + ", " + end + ")";
  }

  private String time(Periods periods, ResultColumn column, @Nullable LocalDateTime fixed) {
    String wall =
        (column.kind() == Kind.ZONED_TIMESTAMP
                ? "CONVERT_TIMEZONE('UTC', " + sql(column) + ")"
                : column.kind() == Kind.NUMBER
                    ? "TO_DATE(" + sql(column) + "::STRING, 'YYYYMMDD')"
                    : sql(column))
            + "::TIMESTAMP_NTZ";
    String shifted = periods.toUtc().sql(wall);
    return fixed == null || shifted.equals(wall)
        ? shifted
        : "IFF(%s = %s, %1$s, %s)".formatted(wall, timestamp(fixed), shifted);
  }

  private String isTombstone() {
    Tombstone tombstone = target.tombstone();
    if (tombstone == null) {
      return "FALSE";
    }
    String column = sql(tombstone.column());
    Object value = tombstone.value();
    return value == null
        ? column + " IS NOT NULL"
        : "EQUAL_NULL(%s%s, %s)"
            .formatted(
                column,
                value instanceof Boolean ? "::BOOLEAN" : "",
                tombstone.column().kind().literal(value));
  }

  private String isKey(List<@Nullable Object> cells) {
    return IntStream.range(0, Math.min(cells.size(), target.key().size()))
        .mapToObj(i -> target.key().get(i).column())
        .map(
            column ->
                "EQUAL_NULL(%s, %s)"
                    .formatted(
                        sql(column),
                        column
                            .kind()
                            .literal(
                                column
                                    .kind()
                                    .cellIfAny(
                                        cells.get(
                                            Lists.transform(target.key(), Shown::column)
                                                .indexOf(column))))))
        .collect(joining(" AND "));
  }

  static String isOn(TargetTable target, CurrentFlag flag) {
    String column = target.name().sql(flag.column());
    return flag.open() instanceof Boolean truth
        ? "EQUAL_NULL(%s::BOOLEAN, %s)".formatted(column, truth)
        : "EQUAL_NULL(%s, %s)".formatted(column, flag.column().kind().literal(flag.open()));
  }

  static Check none(String comment, String sql) {
    return new Check(comment, sql, List.of());
  }

  private static String over(String partition) {
    return "OVER (PARTITION BY " + partition + " ORDER BY varve_from)";
  }

  private static String timestamp(LocalDateTime time) {
    return Kind.TIMESTAMP.literal(time) + "::TIMESTAMP_NTZ";
  }

  private String shown() {
    return list(Stream.concat(target.key().stream(), target.values().stream()));
  }

  private String list(Stream<Shown> columns) {
    return columns.map(one -> sql(one.column())).collect(joining(", "));
  }

  private String sql(ResultColumn column) {
    return target.name().sql(column);
  }
}
