package dev.varve.sql.internal.binder;

import dev.varve.sql.internal.binder.from.Tables;
import dev.varve.sql.internal.binder.from.TimePoints;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Planning;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.binder.value.UserCalls;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.ChangeInterval;
import dev.varve.sql.internal.logical.LogicalViewChanges;
import dev.varve.sql.internal.logical.LogicalWrite;
import dev.varve.sql.internal.logical.PointInTime;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** Makes the logical plan of one statement. */
public final class Binder {
  private final Planning planning;
  private final Scope scope;

  /** {@code evaluator} works out the constants that shape a plan. */
  public Binder(CatalogReader catalog, Function<RexNode, Value> evaluator) {
    planning = new Planning(catalog, evaluator, QueryBinder::resolve);
    scope = Scope.of(planning);
  }

  /** Every table, view and stream that has been named so far, also through views. */
  public Set<Relation> relations() {
    return planning.relations();
  }

  /** The volatility of the most volatile function called so far. */
  public Volatility volatility() {
    return planning.volatility();
  }

  public BoundTable query(SqlNode query) {
    return scope.resolve(query);
  }

  /** An INSERT of a query, an UPDATE, a DELETE or a MERGE. The root is a {@link LogicalWrite}. */
  public BoundTable write(Dml statement) {
    return WriteBinder.bind(statement, scope);
  }

  /** The DELETING WHERE of an INSERT OVERWRITE, as a DELETE. */
  public BoundTable deleting(ObjectName table, Dml.Deleting clause) {
    return WriteBinder.deleting(table, clause, scope);
  }

  /** An expression over rows with the given fields. */
  public RexNode expression(SqlNode expression, List<Field> row) {
    return new ExpressionBinder(scope, FromColumns.ofRow(row))
        .rowValue(expression, "this place")
        .node();
  }

  /** Throws if no call of a function could be bound. Errors are placed at {@code at}. */
  public void check(UserFunction function, Position at) {
    UserCalls.check(function, SqlLiteral.createNull(Positions.toCalcite(at)), scope);
  }

  public PointInTime pointInTime(TimePoint point) {
    return TimePoints.resolve(point, scope);
  }

  /** The net changes of a view over the interval that the environment implies. */
  public BoundTable changesOf(Relation.View view, LogicalViewChanges.Subject subject) {
    ChangeInterval interval = ChangeInterval.implied(view.name(), ChangeInformation.DEFAULT);
    return Tables.viewChanges(view, subject, interval, Position.START, scope);
  }
}
