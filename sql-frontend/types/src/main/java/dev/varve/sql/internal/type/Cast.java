package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.text.Collation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts cells of one type to another. */
public final class Cast {
  private final SqlType from;
  private final SqlType to;
  private final boolean tries;

  private Cast(SqlType from, SqlType to, boolean tries) {
    if (!exists(from, to)) {
      throw TYPE_MISMATCH.error("%s cannot be cast to %s.", from, to);
    }
    this.from = from;
    this.to = to;
    this.tries = tries;
  }

  /** CAST, which fails on a value that has no counterpart. */
  public static Cast of(SqlType from, SqlType to) {
    return new Cast(from, to, false);
  }

  /** TRY_CAST, which takes text and gives NULL instead of failing. */
  public static Cast tryOf(SqlType from, SqlType to) {
    boolean fromText = from.kind() == Kind.VARCHAR && !to.isSemiStructured();
    if (!fromText && from.kind() != Kind.NULL && from.kind() != to.kind()) {
      throw TYPE_MISMATCH.error(
          "A TRY_ conversion turns text into a scalar, not %s into %s.", from, to);
    }
    return new Cast(from, to, true);
  }

  /** The result of a conversion, or null if it fails because of the value that it was given. */
  public static @Nullable Object attempt(Supplier<? extends @Nullable Object> conversion) {
    try {
      return conversion.get();
    } catch (SqlError e) {
      if (e.code() == INVALID_VALUE || e.code() == OUT_OF_RANGE || e.code() == TEXT_TOO_LONG) {
        return null;
      }
      throw e;
    }
  }

  /** Whether every cell is already the right cell of the target type. */
  public boolean keepsCells() {
    if (from.kind() != to.kind()) {
      return from.kind() == Kind.NULL || (from.isSemiStructured() && to.kind() == Kind.VARIANT);
    }
    return from.precision() <= to.precision()
        && Collation.alike(from.collation(), to.collation())
        && (from.isTemporal() ? from.scale() <= to.scale() : from.scale() == to.scale());
  }

  public Column apply(Column cells, Formats formats) {
    if (keepsCells()) {
      return cells;
    }
    NarrowCast shortcut = NarrowCast.choose(from, to, formats);
    ColumnBuilder result = ColumnBuilder.ofNulls(cells.size());
    for (int row = 0; row < cells.size(); row++) {
      long narrow = shortcut.apply(cells.narrow(row), cells.wide(row), from, to);
      if (narrow == NOT_NARROW) {
        result.set(row, convert(cells.get(row), formats));
      } else {
        result.setNarrow(row, narrow);
      }
    }
    return result.build();
  }

  public @Nullable Object apply(@Nullable Object cell, Formats formats) {
    if (cell == null || keepsCells()) {
      return cell;
    }
    long narrow =
        NarrowCast.choose(from, to, formats)
            .apply(cell instanceof Long value ? value : NOT_NARROW, cell, from, to);
    return narrow == NOT_NARROW ? convert(cell, formats) : Long.valueOf(narrow);
  }

  private @Nullable Object convert(@Nullable Object cell, Formats formats) {
    if (cell == null) {
      return null;
    }
    Object value = Cells.value(from, cell);
    return tries
        ? attempt(() -> to.cell(Conversions.convert(value, to, formats)))
        : to.cell(Conversions.convert(value, to, formats));
  }

  /** What to do about a value whose type does not convert unasked, as a sentence. */
  public static String advice(SqlType from, SqlType to) {
    return exists(from, to)
        ? "Add a cast."
        : "No cast leads there, so give another value or convert this one with a function.";
  }

  private static boolean exists(SqlType from, SqlType to) {
    return Coercion.isImplicit(from, to)
        || to.kind() == Kind.VARCHAR
        || to.kind() == Kind.VARIANT
        || (from.kind() == Kind.BOOLEAN && to.kind() == Kind.NUMBER)
        || (from.kind() == Kind.VARIANT && to.kind() == Kind.BINARY)
        || (from.kind() == Kind.OBJECT && to.kind() == Kind.ARRAY);
  }
}
