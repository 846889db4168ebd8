package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.syntax.statement.ColumnDefinition;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Collation;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Checks the virtual columns of a table against the rest of its definition. */
final class VirtualColumns {
  private VirtualColumns() {}

  static void check(SchemaObject<TableDefinition> table, StatementContext context) {
    List<TableColumn> columns = table.definition().columns();
    for (int place = 0; place < columns.size(); place++) {
      Fragment expression = columns.get(place).expression();
      if (expression != null) {
        try {
          checkUnconstrained(columns.get(place), table.definition());
          checkNames(expression.node(), place, table.definition());
          ColumnDeclarations.checkBuiltIn(expression.node(), "It", context.in(table.schema()));
          checkType(expression.node(), columns.get(place).type(), table, context);
        } catch (SqlError e) {
          throw e.inside("virtual column " + columns.get(place).name());
        }
      }
    }
  }

  /** Fails if a column is declared virtual where none can be. */
  static void checkAllowed(ColumnDefinition column, ObjectKind table) {
    if (column.expression() != null && table != ObjectKind.TABLE) {
      throw INVALID_DEFINITION
          .error("A %s cannot have a virtual column.", Kinds.noun(table))
          .at(column.name().position());
    }
  }

  /** Fails if a virtual column reads one that is about to be dropped or renamed. */
  static void checkUnread(Name column, TableDefinition table) {
    for (TableColumn other : table.columns()) {
      Fragment expression = other.expression();
      if (expression != null && namesIn(expression.node()).contains(column.text())) {
        throw INVALID_DEFINITION
            .error(
                "Virtual column %s depends on column %s. Drop the virtual column first.",
                other.name(), column.text())
            .at(column.position());
      }
    }
  }

  private static void checkUnconstrained(TableColumn column, TableDefinition table) {
    Validity validity = table.validity();
    boolean checked =
        table.constraints().stream()
            .anyMatch(
                one ->
                    one instanceof TableConstraint.Check check
                        && namesIn(check.condition().node()).contains(column.name()));
    if (checked
        || column.notNull()
        || column.defaultValue() != null
        || (validity != null && validity.includes(column.field()))) {
      throw INVALID_DEFINITION.error(
          "It cannot have a default, be NOT NULL, or be part of a CHECK, a primary key or a period.");
    }
  }

  private static void checkNames(SqlNode expression, int place, TableDefinition table) {
    ColumnDeclarations.checkSelfContained(expression);
    for (String name : namesIn(expression)) {
      TableColumn read = table.findColumn(name).orElse(null);
      if (read == null && name.startsWith("$")) {
        throw INVALID_DEFINITION.error("It cannot name a column by position, as %s does.", name);
      } else if (read != null && read.isVirtual() && table.columns().indexOf(read) >= place) {
        throw INVALID_DEFINITION.error(
            "It can read earlier virtual columns only, and %s is not one.", name);
      } else if (read != null && read.defaultValue() != null) {
        throw INVALID_DEFINITION.error("It cannot read %s, which has a default.", name);
      }
    }
  }

  private static void checkType(
      SqlNode expression,
      SqlType declared,
      SchemaObject<TableDefinition> table,
      StatementContext context) {
    ExpressionPlan plan =
        Planner.planExpression(
            expression,
            table.definition().fields(),
            context.in(table.schema()).rehearsal().namespace());
    if (plan.volatility() != Volatility.IMMUTABLE) {
      throw INVALID_DEFINITION.error(
          "It must follow from the row alone, not from the time, the session or chance.");
    }
    SqlType found = plan.type();
    // Snowflake does not say what precision or length it infers for a calculation.
    boolean widthIsKnown = expression instanceof SqlIdentifier || expression instanceof TypeCast;
    if (found.kind() != SqlType.Kind.NULL
        && (found.kind() != declared.kind()
            || (widthIsKnown && found.precision() > declared.precision())
            || found.scale() != declared.scale()
            || !Collation.alike(found.collation(), declared.collation()))) {
      throw TYPE_MISMATCH.error(
          "It is declared %s, but its expression is a %s. Cast the expression.", declared, found);
    }
  }

  private static List<String> namesIn(SqlNode expression) {
    return SyntaxTrees.nodes(expression).stream()
        .filter(node -> node instanceof SqlIdentifier name && name.isSimple())
        .map(node -> ((SqlIdentifier) node).getSimple())
        .toList();
  }
}
