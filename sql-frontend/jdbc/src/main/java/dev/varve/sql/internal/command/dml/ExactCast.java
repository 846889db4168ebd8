package dev.varve.sql.internal.command.dml;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;

/**
 * A cast for values that put changes in order. It refuses a value that it would round, since two
 * different instants must never become one.
 */
final class ExactCast {
  private final SqlType from;
  private final SqlType to;
  private final String role;
  private final SchemaObject<?> table;
  private final Position position;

  /** A cast of what is the table's {@code role}, such as its "time". */
  ExactCast(SqlType from, SqlType to, String role, SchemaObject<?> table, Position position) {
    this.from = from;
    this.to = to;
    this.role = role;
    this.table = table;
    this.position = position;
    boolean fits =
        from.kind() == to.kind()
            || from.kind() == SqlType.Kind.NULL
            || (isInstant(to) && (isInstant(from) || isUntyped(from)));
    if (!fits) {
      throw TYPE_MISMATCH
          .error("The %s of %s is a %s, but this one is a %s. Add a cast.", role, table, to, from)
          .at(position);
    }
  }

  /** Whether the type is a DATE or a timestamp. */
  static boolean isInstant(SqlType type) {
    return type.kind() == SqlType.Kind.DATE || type.isTimestamp();
  }

  Column apply(Column cells, Formats formats) {
    try {
      Cast cast = Cast.of(from, to);
      if (cast.keepsCells()) {
        return cells;
      }
      Column result = cast.apply(cells, formats);
      checkNothingIsLost(cells, formats);
      return result;
    } catch (SqlError e) {
      throw e.at(position);
    }
  }

  /** Fails if the cast rounds one of the cells, which are known to convert. */
  void checkNothingIsLost(Column cells, Formats formats) {
    SqlType exactType = exactType();
    if (exactType.equals(to)) {
      return;
    }
    // Text that only the session's date format can read has no time of day to lose.
    Cast widen =
        from.kind() == SqlType.Kind.VARCHAR
            ? Cast.tryOf(from, exactType)
            : Cast.of(from, exactType);
    Column exact = widen.apply(cells, formats);
    Column rounded = Cast.of(exactType, to).apply(exact, formats);
    Column back = Cast.of(to, exactType).apply(rounded, formats);
    for (int row = 0; row < exact.size(); row++) {
      if (!exact.sameCell(row, back, row)) {
        throw (isInstant(to) ? INVALID_PERIOD : INVALID_VALUE)
            .error(
                "The %s %s is finer than %s keeps, which is a %s. Cast it if that does not matter.",
                role, new Value(exactType, exact.get(row)), table, to);
      }
    }
  }

  /** A type that holds the values with all their digits. */
  private SqlType exactType() {
    if (!isInstant(to)) {
      return from;
    }
    return to.kind() == SqlType.Kind.DATE ? SqlType.TIMESTAMP_NTZ : to.widened();
  }

  private static boolean isUntyped(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR || type.kind() == SqlType.Kind.VARIANT;
  }
}
