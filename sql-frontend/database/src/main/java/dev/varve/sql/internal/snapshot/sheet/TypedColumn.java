package dev.varve.sql.internal.snapshot.sheet;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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

  /** These and the other values, in the type in which they are compared. */
  Column[] comparableWith(TypedColumn other, Formats formats) {
    SqlType common = Coercion.comparisonType(type, other.type);
    return new Column[] {as(common, formats), other.as(common, formats)};
  }

  /** Each value as a cast to text gives it. */
  public IntFunction<@Nullable String> texts(Formats formats) {
    Cast cast = Cast.of(type, SqlType.VARCHAR);
    return row -> (String) cast.apply(cells.get(row), formats);
  }

  /** The first number or time that a column of another type would round or cut short. */
  public Optional<Value> firstRoundedBy(SqlType target, Formats formats) {
    boolean mayRound =
        (type.isNumeric() && target.isNumeric()) || (type.isTemporal() && target.isTemporal());
    if (!mayRound || type.equals(target)) {
      return Optional.empty();
    }
    Column restored = new TypedColumn(target, as(target, formats)).as(type, formats);
    return IntStream.range(0, cells.size())
        .filter(
            row ->
                !cells.isNull(row)
                    && type.compare(
                            requireNonNull(cells.get(row)), requireNonNull(restored.get(row)))
                        != 0)
        .mapToObj(this::at)
        .findFirst();
  }
}
