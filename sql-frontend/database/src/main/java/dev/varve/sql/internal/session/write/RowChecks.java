package dev.varve.sql.internal.session.write;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.StringJoiner;
import org.apache.calcite.sql.SqlNode;

/** Enforces NOT NULL and CHECK. */
public final class RowChecks {
  private static final int MAX_SHOWN_COLUMNS = 12;

  private RowChecks() {}

  /** Fails for the first of the rows, which have the table's columns, that breaks a constraint. */
  public static void check(
      SchemaObject<TableDefinition> table, RowBatch rows, StatementScope scope) {
    if (rows.isEmpty()) {
      return;
    }
    List<TableColumn> columns = table.definition().columns();
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).notNull()) {
        checkNotNull(table, rows, index);
      }
    }
    for (TableConstraint constraint : table.definition().constraints()) {
      if (constraint instanceof TableConstraint.Check check) {
        checkCondition(table, rows, check, scope.in(table.schema()));
      }
    }
  }

  /** Plans a check over a table's columns, and fails unless it is a condition on one row alone. */
  public static ExpressionPlan plan(
      TableConstraint.Check check, List<Field> fields, StatementScope scope) {
    SqlNode condition = check.condition().node();
    ExpressionPlan plan = Planner.planExpression(condition, fields, scope.namespace());
    if (plan.type().kind() != SqlType.Kind.BOOLEAN) {
      throw TYPE_MISMATCH
          .error("CHECK needs a condition, not a %s.", plan.type())
          .at(Positions.of(condition));
    }
    if (plan.volatility() != Volatility.IMMUTABLE) {
      throw INVALID_DEFINITION
          .error(
              "A CHECK must follow from the row alone, not from the time, the session or chance.")
          .at(Positions.of(condition));
    }
    return plan;
  }

  private static void checkNotNull(SchemaObject<TableDefinition> table, RowBatch rows, int index) {
    Column cells = rows.column(index);
    for (int row = 0; row < rows.size(); row++) {
      if (cells.isNull(row)) {
        throw NULL_NOT_ALLOWED.error(
            "Column %s of %s cannot be NULL, as it is in the row %s.",
            table.definition().columns().get(index).name(), table, show(table, rows, row));
      }
    }
  }

  private static void checkCondition(
      SchemaObject<TableDefinition> table,
      RowBatch rows,
      TableConstraint.Check check,
      StatementScope scope) {
    Column verdicts;
    try {
      verdicts =
          plan(check, table.definition().fields(), scope).evaluate(rows, scope.environment());
    } catch (SqlError e) {
      throw e.inside("constraint " + check.name() + " of " + table);
    }
    for (int row = 0; row < rows.size(); row++) {
      if (verdicts.narrow(row) == 0) {
        throw CHECK_VIOLATION.error(
            "The row %s breaks constraint %s of %s: CHECK (%s).",
            show(table, rows, row), check.name(), table, check.condition().text());
      }
    }
  }

  private static String show(SchemaObject<TableDefinition> table, RowBatch rows, int row) {
    List<TableColumn> columns = table.definition().columns();
    StringJoiner text =
        new StringJoiner(", ", "(", columns.size() > MAX_SHOWN_COLUMNS ? ", ...)" : ")");
    for (int index = 0; index < Math.min(columns.size(), MAX_SHOWN_COLUMNS); index++) {
      text.add(new Value(columns.get(index).type(), rows.column(index).get(row)).toString());
    }
    return text.toString();
  }
}
