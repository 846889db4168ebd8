package dev.varve.sql.internal.session.write;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Loss;
import dev.varve.sql.internal.type.SqlType;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A cast for values that put changes in order. It refuses a value that it would round, since two
 * different instants must never become one.
 */
public final class ExactCast {
  private final SqlType from;
  private final SqlType to;
  private final Cast cast;
  private final String role;
  private final SchemaObject<?> table;

  /** A cast of what is the table's {@code role}, such as its "time". */
  public ExactCast(SqlType from, SqlType to, String role, SchemaObject<?> table) {
    this.from = from;
    this.to = to;
    this.role = role;
    this.table = table;
    boolean fits =
        from.kind() == to.kind()
            || from.kind() == SqlType.Kind.NULL
            || (isInstant(to) && (isInstant(from) || isUntyped(from)))
            || (to.isNumeric() && (from.isNumeric() || isUntyped(from)));
    if (!fits) {
      throw TYPE_MISMATCH.error(
          "The %s of %s is a %s, but this one is a %s. %s",
          role, table, to, from, Cast.advice(from, to));
    }
    cast = Cast.of(from, to);
  }

  /** The cast into a column of a history's period, or null for any other column. */
  public static @Nullable ExactCast intoPeriod(
      SqlType from, TableColumn column, SchemaObject<TableDefinition> table) {
    Validity validity = table.definition().validity();
    return validity != null && validity.includes(column.field())
        ? new ExactCast(from, column.type(), "time", table)
        : null;
  }

  /** Casts cells into any column of a table: exactly, if it belongs to the period. */
  static Column into(
      SchemaObject<TableDefinition> table,
      TableColumn column,
      SqlType from,
      Column cells,
      Formats formats) {
    ExactCast exact = intoPeriod(from, column, table);
    return exact == null
        ? Cast.of(from, column.type()).apply(cells, formats)
        : exact.apply(cells, formats);
  }

  /** Whether the type is a DATE or a timestamp. */
  private static boolean isInstant(SqlType type) {
    return type.kind() == SqlType.Kind.DATE || type.isTimestamp();
  }

  /** Whether a period can have this type: a DATE, a timestamp or a whole number. */
  public static boolean isValidTime(SqlType type) {
    return isInstant(type) || (type.kind() == SqlType.Kind.NUMBER && type.scale() == 0);
  }

  public Column apply(Column cells, Formats formats) {
    Column result = cast.apply(cells, formats);
    checkNothingIsLost(cells, result, formats);
    return result;
  }

  /** Casts one cell. */
  public @Nullable Object applyToCell(@Nullable Object cell, Formats formats) {
    return cast.keepsCells() ? cell : apply(Column.repeat(cell, 1), formats).get(0);
  }

  private void checkNothingIsLost(Column cells, Column result, Formats formats) {
    Optional<Loss> found = Loss.firstAmongTimes(from, cells, to, result, formats);
    if (found.isEmpty()) {
      return;
    }
    Loss loss = found.get();
    boolean isRounded =
        !to.isTimestamp()
            || !Objects.equals(
                loss.given().castTo(to.widened(), formats).cell(), loss.kept().cell());
    throw (isInstant(to) ? INVALID_PERIOD : INVALID_VALUE)
        .error(
            "The %s %s %s keeps: %s. Cast it if that does not matter.",
            role, isRounded ? "is finer than" : "is in another zone than", table, loss);
  }

  private static boolean isUntyped(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR || type.kind() == SqlType.Kind.VARIANT;
  }
}
