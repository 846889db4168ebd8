package dev.varve.sql.internal.physical;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.logical.LogicalChangeScan;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.PointInTime;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Scan;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.timetravel.TimePointEdge;
import dev.varve.sql.internal.timetravel.TimePointKind;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Compiles the reads of tables, and notes each so that it is opened before the plan runs. */
final class ScanCompiler {
  private final Function<RexNode, Expression> constants;
  private final List<Consumer<Execution>> openers = new ArrayList<>();
  private final Map<List<Object>, Changes> changes = new HashMap<>();

  /** The changes of one table, which are opened once for all the scans that read a part of them. */
  private record Changes(
      QualifiedName table, Function<Execution, ChangeRange> range, SourceLocation site) {
    TableChanges open(Execution run) {
      return run.state(
          this,
          TableChanges.class,
          () -> site.guard(() -> run.environment().changes(table, range.apply(run))));
    }
  }

  ScanCompiler(Function<RexNode, Expression> constants) {
    this.constants = constants;
  }

  List<Consumer<Execution>> openers() {
    return List.copyOf(openers);
  }

  Operator compile(LogicalScan node) {
    QualifiedName table = node.table.name();
    List<String> columns = List.copyOf(node.getRowType().getFieldNames());
    if (node.isTarget()) {
      return new Scan(table, table.toString(), columns, Execution::target);
    }
    SourceLocation site = node.site;
    Function<Execution, @Nullable Moment> at = moment(node.at);
    Scan scan =
        new Scan(
            table,
            table + (node.at == null ? "" : " in the past"),
            columns,
            run -> site.guard(() -> run.environment().open(table, at.apply(run))));
    openers.add(scan::open);
    return scan;
  }

  Operator compile(LogicalChangeScan node) {
    QualifiedName table = node.table.name();
    Changes source = changes.computeIfAbsent(List.of(table, node.interval), key -> changesOf(node));
    LogicalChangeScan.Part part = node.part;
    String label =
        "changes of %s (%s)"
            .formatted(
                table, part == LogicalChangeScan.Part.RECORDS ? node.interval.information() : part);
    return new Scan(
        table,
        label,
        List.copyOf(node.getRowType().getFieldNames()),
        run -> source.site().guard(() -> read(source.open(run), part)));
  }

  /** What gives a clause its value when the plan runs, or null for no clause. */
  Function<Execution, @Nullable Moment> moment(@Nullable PointInTime point) {
    if (point == null) {
      return run -> null;
    }
    Expression value = constants.apply(point.value());
    TimePointEdge edge = point.edge();
    TimePointKind kind = point.kind();
    String variable = point.variable();
    return run -> new Moment(edge, kind, new Value(value.type(), value.cell(run)), variable);
  }

  private Changes changesOf(LogicalChangeScan node) {
    QualifiedName subject = node.interval.subject();
    ChangeInformation information = node.interval.information();
    Function<Execution, @Nullable Moment> start = moment(node.interval.start());
    Function<Execution, @Nullable Moment> end = moment(node.interval.end());
    Changes source =
        new Changes(
            node.table.name(),
            run -> new ChangeRange(subject, information, start.apply(run), end.apply(run)),
            node.site);
    openers.add(source::open);
    return source;
  }

  private static RowSource read(TableChanges changes, LogicalChangeScan.Part part) {
    return switch (part) {
      case RECORDS -> RowSource.of(changes.records());
      case BEFORE -> changes.before();
      case AFTER -> changes.after();
      case DELETED -> images(changes.records(), "DELETE");
      case INSERTED -> images(changes.records(), "INSERT");
    };
  }

  /** The rows of the records with the given action, each with its row id. */
  private static RowSource images(RowBatch records, String action) {
    int width = records.width() - TableChanges.METADATA.size();
    Column actions = records.column(width);
    RowBatch rows =
        records.keep(
            IntStream.range(0, records.size())
                .filter(row -> action.equals(actions.get(row)))
                .toArray());
    return RowSource.of(
        rows.project(RowNumbers.range(0, width)).beside(rows.project(records.width() - 1)));
  }
}
