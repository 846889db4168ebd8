package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.syntax.Positions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Groups a chain of set operations: INTERSECT binds tighter, and the others group to the left. */
final class SetOperationBuilder {
  private record Pending(SqlNode left, SqlOperator operator, SqlParserPos at) {}

  private @Nullable Pending pending;
  private SqlNode last;

  SetOperationBuilder(SqlNode first) {
    last = first;
  }

  void add(SqlOperator operator, SqlNode right, SqlParserPos at) {
    if (operator.equals(SqlStdOperatorTable.INTERSECT_ALL)
        || operator.equals(SqlStdOperatorTable.EXCEPT_ALL)) {
      throw UnsupportedSyntax.error(operator.getName(), Positions.of(at));
    }
    if (operator.getKind() == SqlKind.INTERSECT) {
      last = ExpressionBuilder.call(operator, at, last, right);
    } else {
      pending = new Pending(build(), operator, at);
      last = right;
    }
  }

  SqlNode build() {
    return pending == null
        ? last
        : ExpressionBuilder.call(pending.operator, pending.at, pending.left, last);
  }
}
