package dev.varve.testkit.internal.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.display.DisplayText;
import dev.varve.testkit.internal.pipeline.PipelineRun.Delivery;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.TargetRow;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.pipeline.TargetTable.Layout;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a failure as a test file that stands alone. Its checks are as lenient as the verifier's,
 * so that any fix passes: equal neighbours are joined before the rows are compared.
 */
public final class SavedTest {
  private final Rig rig;
  private final Failure failure;
  private final TableName target;
  private final Layout layout;
  private final List<String> records = new ArrayList<>();

  private SavedTest(Rig rig, Failure failure) {
    this.rig = rig;
    this.failure = failure;
    this.target = rig.target().name();
    this.layout = failure.layout() == null ? rig.target().presumedLayout() : failure.layout();
  }

  public static String text(Rig rig, Failure failure) {
    if (!rig.isOnVarve() || rig.step().script().isEmpty()) {
      throw new IllegalStateException(
          "Only a pipeline that is all SQL, run on Varve, can be saved as a test.");
    }
    return new SavedTest(rig, failure).write(rig.step().script().get());
  }

  private String write(SqlScript step) {
    comment("A feed on which varve verify saw this pipeline fail:\n" + failure.fault().sentence());
    statements(rig.spec().setup());
    statements(rig.suspensions());
    int number = 0;
    for (Delivery delivery : failure.deliveries()) {
      comment("Batch " + ++number);
      if (delivery.clock() != null) {
        records.add("clock " + CellText.text(delivery.clock()));
      }
      delivery.writes().forEach(write -> statement(write.toString()));
      statements(step);
    }
    Validity validity = rig.target().validity();
    if (validity == null) {
      checkLatestValues();
    } else {
      checkPeriods();
      checkFlag(validity);
      checkVersions();
    }
    return String.join("\n\n", records) + "\n";
  }

  private void checkLatestValues() {
    comment("Each key's latest values.");
    query("SELECT " + shownColumns() + " FROM " + target + where(isLive()), failure.expected());
  }

  private void checkPeriods() {
    comment("No period is empty or overlaps the next.");
    query(
        """
        SELECT %1$s, %2$s, %3$s FROM %4$s
        QUALIFY %2$s IS NULL OR %3$s <= %2$s
          OR LEAD(%2$s) OVER (PARTITION BY %1$s ORDER BY %2$s) < COALESCE(%3$s, '9999-12-31')\
        """
            .formatted(list(layout.key()), sql(layout.from()), sql(layout.to()), target + where()),
        List.of());
  }

  private void checkFlag(Validity validity) {
    if (layout.current() != null) {
      String isWrong =
          "%s::BOOLEAN IS DISTINCT FROM EQUAL_NULL(%s, %s)"
              .formatted(
                  sql(layout.current()),
                  sql(layout.to()),
                  Kind.TIMESTAMP.literal(validity.openEnd()));
      comment("The open rows are the current ones.");
      query(
          "SELECT %s, %s FROM %s"
              .formatted(list(layout.key()), sql(layout.from()), target + where(isLive(), isWrong)),
          List.of());
    }
  }

  private void checkVersions() {
    comment("The versions, with equal neighbours joined.");
    query(
        """
        WITH marked AS (
          SELECT %1$s, %2$s, %3$s,
            IFF(LAG(%3$s) OVER (PARTITION BY %1$s ORDER BY %2$s) = %2$s, 0, 1) AS starts_run
          FROM %4$s),
        numbered AS (SELECT *, SUM(starts_run) OVER (PARTITION BY %1$s ORDER BY %2$s) AS run_number FROM marked)
        SELECT %1$s, MIN(%2$s) AS %2$s, MAX_BY(%3$s, numbered.%2$s) AS %3$s
        FROM numbered GROUP BY %1$s, run_number\
        """
            .formatted(
                shownColumns(), sql(layout.from()), sql(layout.to()), target + where(isLive())),
        failure.expected());
  }

  private @Nullable String isLive() {
    return layout.deleted() == null
        ? null
        : "NOT COALESCE(" + sql(layout.deleted()) + "::BOOLEAN, FALSE)";
  }

  /** The conditions that are not null, and one that leaves out the set-up's own rows. */
  private String where(@Nullable String... conditions) {
    Stream<String> others =
        rig.rules().reservedKeys().stream()
            .sorted(CellText.ROW_ORDER)
            .map(key -> "NOT (" + isKey(key) + ")");
    String all =
        Stream.concat(Arrays.stream(conditions).filter(Objects::nonNull), others)
            .collect(joining(" AND "));
    return all.isEmpty() ? "" : " WHERE " + all;
  }

  private String isKey(List<@Nullable Object> key) {
    return IntStream.range(0, key.size())
        .mapToObj(
            i ->
                "EQUAL_NULL(%s, %s)"
                    .formatted(
                        sql(layout.key().get(i)), layout.key().get(i).kind().literal(key.get(i))))
        .collect(joining(" AND "));
  }

  private String shownColumns() {
    return list(Stream.concat(layout.key().stream(), layout.values().stream()).toList());
  }

  private String list(List<ResultColumn> columns) {
    return columns.stream().map(target::sql).collect(joining(", "));
  }

  private String sql(@Nullable ResultColumn column) {
    return target.sql(requireNonNull(column));
  }

  private String line(TargetRow row) {
    List<@Nullable Object> cells = new ArrayList<>(ResultColumn.cells(layout.key(), row.key()));
    cells.addAll(ResultColumn.cells(layout.values(), row.values()));
    if (layout.from() != null && layout.to() != null) {
      cells.addAll(
          ResultColumn.cells(
              List.of(layout.from(), layout.to()), Arrays.asList(row.from(), row.to())));
    }
    return DisplayText.printable(cells.stream().map(CellText::text).collect(joining(" | ")));
  }

  private void query(String sql, List<TargetRow> rows) {
    String lines =
        rows.stream().sorted(TargetRow.ORDER).map(row -> "\n" + line(row)).collect(joining());
    records.add("query rowsort\n" + sql + "\n----" + lines);
  }

  private void statements(SqlScript script) {
    script.statements().forEach(this::statement);
  }

  /** A blank line would end the record. */
  private void statement(String sql) {
    records.add(
        sql.lines().filter(line -> !line.isBlank()).collect(joining("\n", "statement ok\n", "")));
  }

  private void comment(String text) {
    records.add(text.lines().map(line -> "# " + line).collect(joining("\n")));
  }
}
