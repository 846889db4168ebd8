package dev.varve.sql.internal.dynamic.refresh;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.expression.Truth;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.type.SqlType;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;

/** The rows for which a FROZEN WHERE condition is true. */
public final class FrozenRegion {
  private final ExpressionPlan condition;
  private final Environment environment;

  public FrozenRegion(Fragment where, TableDefinition table, StatementContext context) {
    condition = Planner.planExpression(where.node(), table.fields(), context.namespace());
    environment = context.environment();
  }

  /** Fails unless the condition can mark a region of the table. */
  public static void check(Fragment where, TableDefinition table, StatementContext context) {
    ExpressionPlan condition = new FrozenRegion(where, table, context.rehearsal()).condition;
    if (condition.type().kind() != SqlType.Kind.BOOLEAN
        || condition.volatility() == Volatility.VOLATILE
        || SyntaxTrees.nodes(where.node()).stream().anyMatch(node -> node.isA(SqlKind.QUERY))) {
      throw INVALID_DEFINITION
          .error(
              "FROZEN WHERE needs a condition on the table's own columns, with no subquery,"
                  + " sequence or random function.")
          .at(Positions.of(where.node()));
    }
  }

  /** Those of some rows, which start with the table's columns, that are frozen. */
  public RowBatch inside(RowBatch rows) {
    return rows.keep(frozen(rows));
  }

  RowBatch outside(RowBatch rows) {
    return rows.keep(RowNumbers.without(RowNumbers.range(0, rows.size()), frozen(rows)));
  }

  private int[] frozen(RowBatch rows) {
    Column truth = condition.evaluate(rows, environment);
    return IntStream.range(0, rows.size()).filter(row -> truth.narrow(row) == Truth.TRUE).toArray();
  }
}
