package dev.varve.sql.internal.snapshot.sheet;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column with its type. */
public record TypedColumn(SqlType type, Column cells) {
  public static TypedColumn repeat(Value value, int size) {
    return new TypedColumn(value.type(), Column.repeat(value.cell(), size));
  }

  public Value at(int row) {
    return new Value(type, cells.get(row));
  }

  public Column as(SqlType target, Formats formats) {
    return Cast.of(type, target).apply(cells, formats);
  }

  /** The type in which these and the other values are compared without rounding. */
  SqlType comparisonType(TypedColumn other) {
    return Coercion.exactComparisonType(type, other.type);
  }

  /** The values in a type for comparing. It fails if that would hide a difference. */
  Column comparedAs(SqlType common, Formats formats) {
    Column converted = as(common, formats);
    Optional<Loss> loss = Loss.firstAmongTimes(type, cells, common, converted, formats);
    if (loss.isPresent()) {
      throw INVALID_VALUE.error(
          "The two sides cannot be compared exactly: %s. Cast the source's column to the history's type.",
          loss.get());
    }
    return converted;
  }

  /** Each value as a cast to text gives it. */
  public IntFunction<@Nullable String> texts(Formats formats) {
    Cast cast = Cast.of(type, SqlType.VARCHAR);
    return row -> (String) cast.apply(cells.get(row), formats);
  }

  /** The first value that a column of another type would not keep whole. */
  public Optional<Loss> firstLoss(SqlType target, Formats formats) {
    return Loss.first(type, cells, target, formats);
  }

  /** Like {@link #firstLoss}, for the bounds of periods, which need no offset. */
  public Optional<Loss> firstMovedBy(SqlType target, Formats formats) {
    return Loss.firstAmongTimes(type, cells, target, as(target, formats), formats);
  }
}
