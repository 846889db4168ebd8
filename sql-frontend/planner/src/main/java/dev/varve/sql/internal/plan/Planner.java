package dev.varve.sql.internal.plan;

import com.google.common.collect.ImmutableSet;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.Binder;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.namespace.CatalogReader;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/** Plans queries and expressions, or finds them in the cache. */
public final class Planner {
  private static final PlanCache<Plan> QUERIES = new PlanCache<>();
  private static final PlanCache<ExpressionPlan> EXPRESSIONS = new PlanCache<>();

  private Planner() {}

  public static Plan plan(SqlNode query, CatalogReader names) {
    return plan(query, () -> query, names);
  }

  /**
   * Plans a query that a command builds.
   *
   * @param key compared by identity. The query must follow from it and from the shapes of the
   *     relations that the query names.
   */
  public static Plan plan(Object key, Supplier<SqlNode> query, CatalogReader names) {
    return plan(key, List.of(), query, names);
  }

  /** Like the above, where the query also follows from {@code details}, compared by equality. */
  public static Plan plan(
      Object key, Object details, Supplier<SqlNode> query, CatalogReader names) {
    return QUERIES.get(
        key,
        details,
        names,
        resolver -> new Plan(resolver.query(query.get()), resolver.planning()));
  }

  /** Plans an expression over rows with the given fields. */
  public static ExpressionPlan planExpression(
      SqlNode expression, List<Field> row, CatalogReader names) {
    return EXPRESSIONS.get(
        expression,
        row,
        names,
        resolver -> new ExpressionPlan(resolver.expression(expression, row), resolver.planning()));
  }

  /** The value of an expression that reads no row. */
  public static Value evaluate(SqlNode expression, CatalogReader names) {
    ExpressionPlan plan = planExpression(expression, List.of(), names);
    return new Value(plan.type(), plan.evaluate(RowBatch.of(1), names.environment()).get(0));
  }

  /** Works out an AT, BEFORE or START AT clause. */
  public static Moment moment(TimePoint point, CatalogReader names) {
    return new Binder(names).moment(point).apply(new Execution(names.environment()));
  }

  /** The tables and views beneath a view. Throws if its changes cannot be tracked. */
  public static Set<Relation> beneath(Relation.View view, CatalogReader names) {
    return planChanges(view, names).relations();
  }

  /** Plans a view's net changes, with all their metadata, over the range that a refresh implies. */
  public static Plan planChanges(Relation.View view, CatalogReader names) {
    return QUERIES.get(
        view.query(),
        view,
        names,
        resolver -> new Plan(resolver.changesOf(view), resolver.planning()));
  }

  /** The tables beneath a view. Throws if its changes cannot be tracked. */
  public static Set<QualifiedName> trackedTables(Relation.View view, CatalogReader names) {
    return beneath(view, names).stream()
        .filter(Relation.Table.class::isInstance)
        .map(Relation::name)
        .collect(ImmutableSet.toImmutableSet());
  }
}
