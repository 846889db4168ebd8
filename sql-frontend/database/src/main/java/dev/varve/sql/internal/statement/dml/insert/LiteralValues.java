package dev.varve.sql.internal.statement.dml.insert;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.syntax.statement.LiteralRows;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** VALUES of literals and parameters, which are typed here as the planner would type them. */
record LiteralValues(LiteralRows rows, Environment environment) implements ValuesList {
  /** Any whole literal that the parser gives as a long. One type spares a cast for each length. */
  private static final SqlType WHOLE = SqlType.number(18, 0);

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int width() {
    return rows.width();
  }

  @Override
  public Position position(int row, int column) {
    return rows.position(row, column);
  }

  @Override
  public Value[] column(int column) {
    Value[] values = new Value[size()];
    for (int row = 0; row < values.length; row++) {
      try {
        values[row] = valueOf(rows.get(row, column));
      } catch (SqlError e) {
        throw e.at(position(row, column));
      }
    }
    return values;
  }

  @Override
  public List<Plan> plans() {
    return List.of();
  }

  private Value valueOf(@Nullable Object entry) {
    if (entry instanceof Long) {
      return new Value(WHOLE, entry);
    }
    if (entry instanceof String text && text.length() <= SqlType.DEFAULT_LENGTH) {
      return new Value(SqlType.VARCHAR, text);
    }
    if (entry instanceof LiteralRows.Parameter parameter) {
      return environment.parameter(parameter.index());
    }
    if (entry instanceof LiteralRows.Typed typed) {
      SqlType type = SqlType.named(typed.type().name(), typed.type().arguments());
      return valueOf(typed.literal()).castTo(type, environment);
    }
    return Value.of(entry);
  }
}
