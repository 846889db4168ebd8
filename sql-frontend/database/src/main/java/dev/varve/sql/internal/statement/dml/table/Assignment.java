package dev.varve.sql.internal.statement.dml.table;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.write.ExactCast;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The implicit cast of values on their way into a column, whose failures name that column. Into a
 * history's period it does not round.
 */
public final class Assignment {
  private final SqlType from;
  private final Cast cast;
  private final @Nullable ExactCast exact;
  private final TableColumn column;
  private final SchemaObject<TableDefinition> table;
  private final Position position;

  /** Fails unless values of the type convert unasked. Errors point at {@code position}. */
  public Assignment(
      SqlType from, TableColumn column, SchemaObject<TableDefinition> table, Position position) {
    if (!Coercion.isImplicit(from, column.type())) {
      throw TYPE_MISMATCH
          .error(
              "Column %s of %s is %s, but the value given for it is %s. %s",
              column.name(), table, column.type(), from, Cast.advice(from, column.type()))
          .at(position);
    }
    this.from = from;
    this.cast = Cast.of(from, column.type());
    this.exact = ExactCast.intoPeriod(from, column, table);
    this.column = column;
    this.table = table;
    this.position = position;
  }

  public boolean keepsCells() {
    return cast.keepsCells();
  }

  public Column apply(Column cells, Formats formats) {
    try {
      return exact == null ? cast.apply(cells, formats) : exact.apply(cells, formats);
    } catch (SqlError e) {
      throw inColumn(e, column, table).at(position);
    }
  }

  /** Like {@link #apply}, but fails rather than lose any part of a value. */
  public Column applyExactly(Column cells, Formats formats) {
    Column result = apply(cells, formats);
    Optional<Loss> loss =
        exact == null ? Loss.first(from, cells, column.type(), result, formats) : Optional.empty();
    if (loss.isPresent()) {
      throw cannotKeep(loss.get());
    }
    return result;
  }

  public SqlError cannotKeep(Loss loss) {
    return INVALID_VALUE
        .error(
            "Column %s of %s cannot keep a value exactly: %s. Cast the value if that does not matter, or create the table with a type that holds it.",
            column.name(), table, loss)
        .at(position);
  }

  /** Casts one cell, for a caller that knows a better position for a failure. */
  public @Nullable Object applyToCell(@Nullable Object cell, Formats formats) {
    return exact == null ? cast.apply(cell, formats) : exact.applyToCell(cell, formats);
  }

  public static SqlError inColumn(SqlError error, TableColumn column, SchemaObject<?> table) {
    return error.inside("column " + column.name() + " of " + table);
  }
}
