package dev.varve.testkit.internal.infer;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.testkit.internal.run.PipelineJob;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a target held after a batch of an experiment, apart from the rows of the set-up.
 *
 * @param rows each by its columns
 */
record Observed(
    List<ResultColumn> columns,
    List<Map<String, @Nullable Object>> rows,
    Optional<StepFailure> failure) {

  static Observed failed(StepFailure failure) {
    return new Observed(List.of(), List.of(), Optional.of(failure));
  }

  /** Runs the step on what has been delivered, with the clock standing still. */
  static Observed afterStep(PipelineJob job, ScratchDatabase sandbox, TableName target) {
    StepRun run = new StepRun();
    Optional<StepFailure> failure = run.run(job, sandbox);
    if (failure.filter(StepFailure::isBeyondVarve).isPresent()) {
      throw failure.get().asMistake();
    }
    Observed seen = failure.map(Observed::failed).orElseGet(() -> in(sandbox, target));
    // An error that a handler caught explains an empty target.
    return seen.rows.isEmpty()
        ? new Observed(seen.columns, seen.rows, seen.failure.or(run::lastError))
        : seen;
  }

  static Observed in(ScratchDatabase sandbox, TableName target) {
    try {
      ResultTable table = target.read(sandbox.connection());
      List<Map<String, @Nullable Object>> rows = new ArrayList<>();
      for (List<@Nullable Object> cells : table.rows()) {
        Map<String, @Nullable Object> row = new HashMap<>();
        for (int i = 0; i < cells.size(); i++) {
          row.put(table.columns().get(i).name(), cells.get(i));
        }
        rows.add(row);
      }
      return new Observed(table.columns(), rows, Optional.empty());
    } catch (SQLException e) {
      return failed(new StepFailure(e));
    }
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  Observed keeping(Predicate<Map<String, @Nullable Object>> test) {
    return new Observed(columns, rows.stream().filter(test).toList(), failure);
  }

  /** The cell of the first row, or null. */
  @Nullable Object cell(ResultColumn column) {
    return rows.isEmpty() ? null : rows.get(0).get(column.name());
  }

  /** The rows, cut down to some columns. */
  Multiset<List<@Nullable Object>> select(Collection<ResultColumn> wanted) {
    Multiset<List<@Nullable Object>> selected = LinkedHashMultiset.create();
    rows.forEach(row -> selected.add(cells(row, wanted)));
    return selected;
  }

  static List<@Nullable Object> cells(
      Map<String, @Nullable Object> row, Collection<ResultColumn> wanted) {
    List<@Nullable Object> cells = new ArrayList<>();
    wanted.forEach(column -> cells.add(row.get(column.name())));
    return cells;
  }

  /** The columns in which the first rows of two observations differ. */
  List<ResultColumn> differences(Observed other) {
    return columns.stream().filter(one -> !Objects.equals(cell(one), other.cell(one))).toList();
  }
}
