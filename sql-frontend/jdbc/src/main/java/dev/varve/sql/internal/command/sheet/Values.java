package dev.varve.sql.internal.command.sheet;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column with its type. */
public record Values(SqlType type, Column cells) {
  public static Values repeat(Value value, int size) {
    return new Values(value.type(), Column.repeat(value.cell(), size));
  }

  public Value at(int row) {
    return new Value(type, cells.get(row));
  }

  public Column as(SqlType target, Formats formats) {
    return Cast.of(type, target).apply(cells, formats);
  }

  /** These and the other values, in the type in which they are compared. */
  Column[] comparableWith(Values other, Formats formats) {
    SqlType common = Coercion.comparisonType(type, other.type);
    return new Column[] {as(common, formats), other.as(common, formats)};
  }

  /** Each value as a cast to text gives it. */
  public IntFunction<@Nullable String> texts(Formats formats) {
    Cast cast = Cast.of(type, SqlType.VARCHAR);
    return row -> (String) cast.apply(cells.get(row), formats);
  }
}
