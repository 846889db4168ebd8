package dev.varve.sql.internal.expression;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.Site;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;

/** The cast of a value on its way into a column, whose failures name that column. */
public record Assignment(Expression operand, SqlType type, Cast cast, String target, Site site)
    implements Expression {

  public static Expression of(Expression operand, SqlType type, String target, Site site) {
    if (!Coercion.isImplicit(operand.type(), type)) {
      throw TYPE_MISMATCH.error(
          "%s is %s, but the value given for it is %s. Add a cast.", target, type, operand.type());
    }
    Cast cast = Cast.of(operand.type(), type);
    return cast.keepsCells()
        ? Conversion.of(operand, type, site)
        : new Assignment(operand, type, cast, target, site);
  }

  @Override
  public Column evaluate(Rows input, Execution run) {
    Column cells = operand.evaluate(input, run);
    try {
      return cast.apply(cells, run.environment());
    } catch (SqlError e) {
      throw site.locate(e.inside(target));
    }
  }

  @Override
  public String toString() {
    return operand + "::" + type;
  }
}
