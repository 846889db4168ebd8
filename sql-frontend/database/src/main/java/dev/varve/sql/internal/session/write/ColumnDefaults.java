package dev.varve.sql.internal.session.write;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.ColumnDefault;
import dev.varve.sql.internal.catalog.Counters;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** Works out the values of columns that a write leaves out. */
public final class ColumnDefaults {
  private ColumnDefaults() {}

  /** Fails unless an expression can be the default of a column of the type. */
  public static void check(ColumnDefault.Expression value, Field column, StatementScope scope) {
    SqlType type;
    try {
      type = plan(value, scope).type();
    } catch (SqlError e) {
      throw e.code() == ErrorCode.UNKNOWN_COLUMN && e.position() != null
          ? NOT_SUPPORTED
              .error("A default that names a column is not supported. Put text in single quotes.")
              .causedBy(e)
              .at(e.position())
          : e;
    }
    if (!Coercion.isImplicit(type, column.type())) {
      throw TYPE_MISMATCH
          .error("The default of %s is a %s, not a %s.", column.name(), type, column.type())
          .at(Positions.of(value.value().node()));
    }
  }

  /** The column's default, once for each of so many rows. */
  public static Column generate(
      SchemaObject<TableDefinition> table, TableColumn column, int count, StatementScope scope) {
    ColumnDefault value = column.defaultValue();
    if (value == null || count == 0) {
      return Column.nulls(count);
    }
    try {
      if (value instanceof ColumnDefault.Expression expression) {
        ExpressionPlan plan = plan(expression, scope);
        Column cells = plan.evaluate(RowBatch.of(count), scope.in(expression.home()).environment());
        return ExactCast.into(table, column, plan.type(), cells, scope.settings());
      }
      SequenceDefinition sequence = sequence(value, scope.catalog());
      boolean scrambled = !sequence.ordered() && scope.run().shared().reversesTies();
      Counters counters = scope.run().shared().counters();
      ColumnBuilder numbers = new ColumnBuilder(count);
      for (int row = 0; row < count; row++) {
        numbers.add(SqlType.INTEGER.cell(counters.draw(sequence.counter(), scrambled)));
      }
      return Cast.of(SqlType.INTEGER, column.type()).apply(numbers.build(), scope.settings());
    } catch (SqlError e) {
      throw e.inside("the default of column " + column.name());
    }
  }

  private static ExpressionPlan plan(ColumnDefault.Expression value, StatementScope scope) {
    CatalogReader names = scope.in(value.home()).namespace();
    return Planner.planExpression(value.value().node(), List.of(), names);
  }

  private static SequenceDefinition sequence(ColumnDefault value, Catalog catalog) {
    if (value instanceof ColumnDefault.NextValue next) {
      return catalog
          .object(next.sequence(), SequenceDefinition.class)
          .orElseThrow(
              () ->
                  UNKNOWN_OBJECT.error("The sequence of %s was dropped or replaced.", next.text()))
          .definition();
    }
    ColumnDefault.Identity identity = (ColumnDefault.Identity) value;
    return new SequenceDefinition(identity.counter(), identity.ordered());
  }
}
