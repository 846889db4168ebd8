package dev.varve.sql.internal.physical;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.Binder;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.logical.LogicalViewChanges;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.optimizer.RefreshTraits;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Binds, optimizes and compiles statements and expressions, or finds them in the cache. */
public final class Planner {
  private static final PlanCache<Plan> STATEMENTS = new PlanCache<>();
  private static final PlanCache<Optional<Plan>> REFRESHES = new PlanCache<>();
  private static final PlanCache<RefreshTraits> TRAITS = new PlanCache<>();
  private static final PlanCache<ExpressionPlan> EXPRESSIONS = new PlanCache<>();

  private Planner() {}

  /** A binder, for a caller that wants a logical plan itself, such as to read its lineage. */
  public static Binder binder(CatalogReader catalog) {
    return new Binder(
        catalog,
        constant -> {
          Expression value = new Compiler(catalog).scalars(List.of()).compile(constant);
          return new Value(value.type(), value.cell(new Execution(catalog.environment())));
        });
  }

  public static Plan plan(SqlNode query, CatalogReader catalog) {
    return plan(query, () -> query, catalog);
  }

  /**
   * Plans a query that a command builds.
   *
   * @param key compared by identity. The query must follow from it and from the shapes of the
   *     relations that the query names.
   */
  public static Plan plan(Object key, Supplier<SqlNode> query, CatalogReader catalog) {
    return cached(key, List.of(), catalog, binder -> binder.query(query.get()));
  }

  /** Plans an INSERT of a query, an UPDATE, a DELETE or a MERGE. */
  public static Plan planWrite(Dml statement, CatalogReader catalog) {
    return cached(statement, List.of(), catalog, binder -> binder.write(statement));
  }

  /** Plans the DELETING WHERE of an INSERT OVERWRITE. */
  public static Plan planDeleting(ObjectName table, Dml.Deleting clause, CatalogReader catalog) {
    return cached(clause, List.of(), catalog, binder -> binder.deleting(table, clause));
  }

  /**
   * Plans the changes of a dynamic table's query since its last refresh, with all their metadata.
   * It is empty if they do not follow from the changes of the tables.
   */
  public static Optional<Plan> planRefresh(Relation.View query, CatalogReader catalog) {
    return REFRESHES.get(
        query.query(),
        query,
        catalog,
        names -> {
          try {
            return Optional.of(
                make(
                    names,
                    binder -> binder.changesOf(query, LogicalViewChanges.Subject.DYNAMIC_TABLE)));
          } catch (SqlError e) {
            if (e.code() != ErrorCode.NOT_SUPPORTED) {
              throw e;
            }
            return Optional.empty();
          }
        });
  }

  /** What the plan of a dynamic table's query tells about its refreshes. */
  public static RefreshTraits refreshTraits(SqlNode query, CatalogReader catalog) {
    return TRAITS.get(
        query,
        List.of(),
        catalog,
        names -> {
          Binder binder = binder(names);
          return RefreshTraits.of(binder.query(query).rows(), binder.volatility());
        });
  }

  /** The tables and views beneath a view. Throws if its changes cannot be tracked. */
  public static Set<Relation> beneath(Relation.View view, CatalogReader catalog) {
    return cached(
            view.query(),
            view,
            catalog,
            binder -> binder.changesOf(view, LogicalViewChanges.Subject.VIEW))
        .relations();
  }

  /** The tables beneath a view. Throws if its changes cannot be tracked. */
  public static Set<QualifiedName> trackedTables(Relation.View view, CatalogReader catalog) {
    return beneath(view, catalog).stream()
        .filter(Relation.Table.class::isInstance)
        .map(Relation::name)
        .collect(ImmutableSet.toImmutableSet());
  }

  /** Plans an expression over rows with the given fields. */
  public static ExpressionPlan planExpression(
      SqlNode expression, List<Field> row, CatalogReader catalog) {
    return EXPRESSIONS.get(
        expression,
        row,
        catalog,
        names -> {
          Binder binder = binder(names);
          RexNode node = binder.expression(expression, row);
          return new ExpressionPlan(node, row, binder.volatility(), new Compiler(names));
        });
  }

  /** The value of an expression that reads no row. */
  public static Value evaluate(SqlNode expression, CatalogReader catalog) {
    ExpressionPlan plan = planExpression(expression, List.of(), catalog);
    return new Value(plan.type(), plan.evaluate(RowBatch.of(1), catalog.environment()).get(0));
  }

  /** Works out an AT, BEFORE or START AT clause. */
  public static Moment moment(TimePoint point, CatalogReader catalog) {
    return requireNonNull(
        new Compiler(catalog)
            .scans()
            .moment(binder(catalog).pointInTime(point))
            .apply(new Execution(catalog.environment())));
  }

  private static Plan cached(
      Object key, Object details, CatalogReader catalog, Function<Binder, BoundTable> bind) {
    return STATEMENTS.get(key, details, catalog, names -> make(names, bind));
  }

  private static Plan make(CatalogReader catalog, Function<Binder, BoundTable> bind) {
    Binder binder = binder(catalog);
    return new Plan(bind.apply(binder), binder, new Compiler(catalog));
  }
}
