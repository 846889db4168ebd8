package dev.varve.sql.internal.order;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.SqlType;

/** How one key sorts. */
public enum Direction {
  ASC_NULLS_LAST(1, Ranks.HIGHEST, ""),
  ASC_NULLS_FIRST(1, Ranks.LOWEST, " NULLS FIRST"),
  DESC_NULLS_FIRST(-1, Ranks.LOWEST, " DESC"),
  DESC_NULLS_LAST(-1, Ranks.HIGHEST, " DESC NULLS LAST");

  private final int sign;
  private final long rankOfNull;
  private final String sql;

  Direction(int sign, long rankOfNull, String sql) {
    this.sign = sign;
    this.rankOfNull = rankOfNull;
    this.sql = sql;
  }

  public boolean isDescending() {
    return sign < 0;
  }

  public Direction withNullsFirst() {
    return isDescending() ? DESC_NULLS_FIRST : ASC_NULLS_FIRST;
  }

  public Direction withNullsLast() {
    return isDescending() ? DESC_NULLS_LAST : ASC_NULLS_LAST;
  }

  /** Ranks that ascend in this direction, from a column of {@linkplain Ranks#jointly ranks}. */
  public long[] apply(Column ranks) {
    return Ranks.directed(ranks, sign, rankOfNull);
  }

  /** Compares two rows of a column in this direction. */
  int compare(SqlType type, Column cells, int row, int other) {
    if (cells.narrow(row) != Column.NOT_NARROW && cells.narrow(other) != Column.NOT_NARROW) {
      return sign * Long.compare(cells.narrow(row), cells.narrow(other));
    }
    Object first = cells.get(row);
    Object second = cells.get(other);
    return first == null || second == null
        ? Long.compare(first == null ? rankOfNull : 0, second == null ? rankOfNull : 0)
        : sign * Integer.signum(type.compare(first, second));
  }

  /** What follows the key in ORDER BY. */
  @Override
  public String toString() {
    return sql;
  }
}
