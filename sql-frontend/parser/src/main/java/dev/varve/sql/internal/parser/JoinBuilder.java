package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.Positions;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds joins, and refuses those whose clauses contradict each other. */
final class JoinBuilder {
  private JoinBuilder() {}

  static SqlNode comma(SqlNode left, SqlNode right, SqlParserPos at) {
    return new SqlJoin(
        at,
        left,
        SqlLiteral.createBoolean(false, at),
        JoinType.COMMA.symbol(at),
        right,
        JoinConditionType.NONE.symbol(at),
        null);
  }

  static SqlNode join(
      SqlNode left,
      SqlLiteral natural,
      SqlLiteral type,
      SqlNode right,
      @Nullable SqlNode match,
      @Nullable SqlNode on,
      @Nullable SqlNodeList using) {
    SqlParserPos at = type.getParserPosition();
    JoinType joinType = type.getValueAs(JoinType.class);
    boolean isAsOf = joinType == JoinType.LEFT_ASOF;
    boolean isCross = joinType == JoinType.CROSS;
    if (isAsOf != (match != null)) {
      throw error("ASOF JOIN and MATCH_CONDITION (...) go together.", at);
    }
    if (natural.booleanValue() && (isAsOf || isCross)) {
      throw error("Only an inner or outer join can be NATURAL.", at);
    }
    if (natural.booleanValue() || isCross) {
      if (on != null || using != null) {
        throw error((isCross ? "CROSS" : "NATURAL") + " JOIN takes no ON or USING.", at);
      }
      return new SqlJoin(at, left, natural, type, right, JoinConditionType.NONE.symbol(at), null);
    }
    SqlLiteral conditionType =
        (using == null ? JoinConditionType.ON : JoinConditionType.USING).symbol(at);
    SqlNode condition =
        using != null ? using : on != null ? on : SqlLiteral.createBoolean(true, at);
    return match == null
        ? new SqlJoin(at, left, natural, type, right, conditionType, condition)
        : new SqlAsofJoin(at, left, natural, type, right, conditionType, condition, match);
  }

  private static SqlError error(String detail, SqlParserPos at) {
    return ErrorCode.SYNTAX_ERROR.error("%s", detail).at(Positions.of(at));
  }
}
