package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;

/** The three truth values as narrow cells. */
public final class Truth {
  public static final long FALSE = 0;
  public static final long TRUE = 1;
  public static final long UNKNOWN = Column.NOT_NARROW;

  private Truth() {}

  public static long of(boolean value) {
    return value ? TRUE : FALSE;
  }
}
