package dev.varve.sql.internal.resolve;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.execution.ChangeRange;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.Moment;
import dev.varve.sql.internal.execution.Site;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Scan;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.query.Variable;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * Makes the scans of a plan, and notes each so that it is opened before the plan runs. Nothing made
 * here may hold on to a scope, since plans are cached and a scope leads to the session.
 */
final class Reads {
  private Reads() {}

  /** A range of changes, whose bounds are worked out when the plan runs. */
  record Range(TableReference.Changes information, Function<Execution, ChangeRange> bounds) {
    /** That of a stream, or of a dynamic table's refresh. */
    static Range implied(QualifiedName subject, TableReference.Changes information) {
      ChangeRange range = new ChangeRange(subject, information, null, null);
      return new Range(information, run -> range);
    }
  }

  /** The changes of one table, which are opened once for all the scans that read a part of them. */
  record Changes(QualifiedName table, Range range, Site site) {
    private TableChanges open(Execution run) {
      return run.state(
          this,
          TableChanges.class,
          () -> site.guard(() -> run.environment().changes(table, range.bounds().apply(run))));
    }

    Scan scan(List<Field> fields, Function<TableChanges, RowSource> part) {
      String label = "changes of " + table + " (" + range.information() + ")";
      return new Scan(
          table, label, namesOf(fields), run -> site.guard(() -> part.apply(open(run))));
    }
  }

  static Scan state(
      QualifiedName table,
      List<Field> fields,
      @Nullable Function<Execution, Moment> at,
      Site site,
      Scope scope) {
    Scan scan =
        new Scan(
            table,
            table + (at == null ? "" : " in the past"),
            namesOf(fields),
            run ->
                site.guard(() -> run.environment().open(table, at == null ? null : at.apply(run))));
    scope.planning().openers().add(scan::open);
    return scan;
  }

  /** The table of a write, which chooses the rows itself. */
  static Scan target(QualifiedName table, List<Field> fields) {
    return new Scan(table, table.toString(), namesOf(fields), Execution::target);
  }

  static Changes changes(QualifiedName table, Range range, Site site, Scope scope) {
    Changes changes = new Changes(table, range, site);
    scope.planning().openers().add(changes::open);
    return changes;
  }

  static Range range(QualifiedName subject, TableReference reference, Scope scope) {
    TableReference.Changes information = requireNonNull(reference.changes());
    Function<Execution, @Nullable Moment> start = momentIfAny(reference.at(), scope);
    Function<Execution, @Nullable Moment> end = momentIfAny(reference.end(), scope);
    return new Range(
        information,
        run -> new ChangeRange(subject, information, start.apply(run), end.apply(run)));
  }

  private static Function<Execution, @Nullable Moment> momentIfAny(
      @Nullable TimePoint point, Scope scope) {
    return point == null ? run -> null : moment(point, scope);
  }

  static Function<Execution, Moment> moment(TimePoint point, Scope scope) {
    Term term = Expressions.constants(scope).rowValue(point.value(), point.edge().name());
    if (!term.correlations().isEmpty()) {
      throw scope.error(
          point.value(), INVALID_QUERY.error("The argument of %s must be constant.", point.edge()));
    }
    Expression value = term.expression();
    List<String> variables = variablesIn(point.value()).distinct().toList();
    String variable = variables.size() == 1 ? variables.get(0) : null;
    TimePoint.Edge edge = point.edge();
    TimePoint.Kind kind = point.kind();
    return run -> new Moment(edge, kind, new Value(value.type(), value.cell(run)), variable);
  }

  private static Stream<String> variablesIn(@Nullable SqlNode node) {
    if (node instanceof Variable variable) {
      return Stream.of(variable.name());
    }
    if (node instanceof SqlNodeList list) {
      return list.stream().flatMap(Reads::variablesIn);
    }
    return node instanceof SqlCall call
        ? call.getOperandList().stream().flatMap(Reads::variablesIn)
        : Stream.of();
  }

  private static List<String> namesOf(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
