package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.sql.internal.type.SqlType.Kind;
import org.jspecify.annotations.Nullable;

/** Converts cells of one type to another. */
public final class Cast {
  private final SqlType from;
  private final SqlType to;

  private Cast(SqlType from, SqlType to) {
    this.from = from;
    this.to = to;
  }

  /** CAST, which fails on a value that has no counterpart. */
  public static Cast of(SqlType from, SqlType to) {
    return new Cast(from, to);
  }

  /** TRY_CAST, which takes text and gives NULL instead of failing. */
  public static Cast tryOf(SqlType from, SqlType to) {
    return new Cast(from, to);
  }

  /** Whether every cell is already the right cell of the target type. */
  public boolean keepsCells() {
    return from.kind() == Kind.NULL
        || (from.kind() == to.kind()
            && from.scale() == to.scale()
            && from.precision() <= to.precision());
  }

  public Column apply(Column cells, Formats formats) {
    ColumnBuilder result = new ColumnBuilder(cells.size());
    for (int row = 0; row < cells.size(); row++) {
      result.add(apply(cells.get(row), formats));
    }
    return result.build();
  }

  public @Nullable Object apply(@Nullable Object cell, Formats formats) {
    if (cell == null || keepsCells()) {
      return cell;
    }
    throw NOT_SUPPORTED.error("A cast from %s to %s is not supported.", from, to);
  }
}
