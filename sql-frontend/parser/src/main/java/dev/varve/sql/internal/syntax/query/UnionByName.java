package dev.varve.sql.internal.syntax.query;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The operators of a UNION that matches columns by name instead of by place. */
public final class UnionByName extends SqlSetOperator {
  public static final UnionByName DISTINCT = new UnionByName(SqlStdOperatorTable.UNION);
  public static final UnionByName ALL = new UnionByName(SqlStdOperatorTable.UNION_ALL);

  private UnionByName(SqlSetOperator union) {
    super(union.getName() + " BY NAME", SqlKind.UNION, union.getLeftPrec(), union.isAll());
  }
}
