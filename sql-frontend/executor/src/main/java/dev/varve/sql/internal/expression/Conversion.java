package dev.varve.sql.internal.expression;

import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** A cast, written or implied. */
public record Conversion(Expression operand, SqlType type, Cast cast, SourceLocation site)
    implements Expression {

  /** The operand as the given type. A cast that changes no cell of a column leaves it a column. */
  public static Expression of(Expression operand, SqlType type, SourceLocation site) {
    return operand.type().equals(type)
        ? operand
        : by(Cast.of(operand.type(), type), operand, type, site);
  }

  /** Like {@link #of}, but null where the cast fails. */
  public static Expression tried(Expression operand, SqlType type, SourceLocation site) {
    return by(Cast.tryOf(operand.type(), type), operand, type, site);
  }

  /** Each of the operands as the given type. */
  public static List<Expression> ofAll(
      List<Expression> operands, SqlType type, SourceLocation site) {
    return operands.stream().map(operand -> of(operand, type, site)).toList();
  }

  /** Each of the operands as the type in the same place. */
  public static List<Expression> ofEach(
      List<Expression> operands, List<SqlType> types, SourceLocation site) {
    return Streams.zip(operands.stream(), types.stream(), (value, type) -> of(value, type, site))
        .toList();
  }

  private static Expression by(Cast cast, Expression operand, SqlType type, SourceLocation site) {
    if (cast.keepsCells() && operand instanceof ColumnRef column) {
      return new ColumnRef(column.index(), column.name(), type);
    }
    if (cast.keepsCells() && operand instanceof Constant.OuterRef outer) {
      return new Constant.OuterRef(outer.correlation(), outer.index(), outer.name(), type);
    }
    Conversion conversion = new Conversion(operand, type, cast, site);
    return operand.isConstant() ? new Constant.Folded(conversion) : conversion;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column cells = operand.evaluate(input, run);
    return cast.keepsCells() ? cells : site.guard(() -> cast.apply(cells, run.environment()));
  }

  @Override
  public String toString() {
    return cast.keepsCells() ? operand.toString() : operand + "::" + type;
  }
}
