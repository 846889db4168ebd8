package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import java.util.Arrays;

/**
 * A set of rows to test others against, as IN does. A row that equals no member is still unknown,
 * not false, if nulls on either side keep it from being told apart from one.
 */
public final class Membership {
  private final KeyTable members;
  private final Column[] columns;
  private final int[] all;
  private final int[] withNulls;

  public Membership(RowBatch rows) {
    members = new KeyTable(rows.width());
    members.addAll(rows.columns(), rows.size());
    columns = members.keys().columns();
    all = RowNumbers.range(0, members.size());
    withNulls = Arrays.stream(all).filter(member -> Column.anyNull(columns, member)).toArray();
  }

  public Column test(RowBatch rows) {
    Column[] candidate = rows.columns();
    long[] truth = new long[rows.size()];
    for (int row = 0; row < truth.length; row++) {
      boolean hasNull = Column.anyNull(candidate, row);
      if (!hasNull && members.find(candidate, row) != KeyTable.ABSENT) {
        truth[row] = Truth.TRUE;
      } else {
        truth[row] =
            mayEqual(hasNull ? all : withNulls, candidate, row) ? Truth.UNKNOWN : Truth.FALSE;
      }
    }
    return Column.wrap(truth);
  }

  private boolean mayEqual(int[] some, Column[] candidate, int row) {
    for (int member : some) {
      if (!differs(member, candidate, row)) {
        return true;
      }
    }
    return false;
  }

  private boolean differs(int member, Column[] candidate, int row) {
    for (int i = 0; i < columns.length; i++) {
      if (!columns[i].isNull(member)
          && !candidate[i].isNull(row)
          && !columns[i].sameCell(member, candidate[i], row)) {
        return true;
      }
    }
    return false;
  }
}
