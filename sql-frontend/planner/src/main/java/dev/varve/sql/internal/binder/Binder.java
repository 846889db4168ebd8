package dev.varve.sql.internal.binder;

import dev.varve.sql.internal.binder.from.Tables;
import dev.varve.sql.internal.binder.from.TimePoints;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Planning;
import dev.varve.sql.internal.binder.scope.Reads;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.namespace.CatalogReader;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** Resolves and compiles the queries and expressions of one statement. */
public final class Binder {
  private final Planning planning;
  private final Scope scope;

  public Binder(CatalogReader namespace) {
    planning = new Planning(namespace, QueryBinder::resolve);
    scope = Scope.of(planning);
  }

  /** What has been found out so far. */
  public Planning planning() {
    return planning;
  }

  /** A query, ready to run. */
  public record Query(Operator root, List<Field> fields) {}

  public Query query(SqlNode query) {
    return compile(QueryBinder.resolve(query, scope));
  }

  /** An expression over rows with the given fields. */
  public Expression expression(SqlNode expression, List<Field> row) {
    return new ExpressionBinder(scope, FromColumns.ofRow(row))
        .rowValue(expression, "this place")
        .expression();
  }

  /** What gives an AT, BEFORE or END clause its value. */
  public Function<Execution, Moment> moment(TimePoint point) {
    return TimePoints.moment(point, scope);
  }

  /** The net changes of a view over the range that the environment implies. */
  public Query changesOf(Relation.View view) {
    Reads.Range range = Reads.Range.implied(view.name(), ChangeInformation.DEFAULT);
    return compile(Tables.viewChanges(view, range, Position.START, scope));
  }

  private Query compile(BoundTable table) {
    return new Query(table.compile(planning.algebra()).operator(), table.fields());
  }
}
