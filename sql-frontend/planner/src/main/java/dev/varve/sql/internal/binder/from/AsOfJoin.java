package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import java.util.List;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Checks the conditions of an ASOF JOIN, each of which compares one side with the other. */
record AsOfJoin(ExpressionBinder expressions, int leftWidth) {

  /** The match condition, marked as such. */
  BoundExpression match(SqlAsofJoin join) {
    SqlNode on = join.getCondition();
    if (on instanceof SqlCall) {
      for (SqlNode term : ExpressionBinder.conjuncts(on)) {
        check(
            term,
            term.getKind() == SqlKind.EQUALS || term.getKind() == SqlKind.IS_NOT_DISTINCT_FROM,
            "The ON of an ASOF JOIN can only hold equalities between its two tables, joined by AND.");
      }
    }
    SqlNode match = join.getMatchCondition();
    check(
        match,
        match.isA(SqlKind.ORDER_COMPARISON),
        "MATCH_CONDITION must compare a value of the left table with one of the right by >=, >, <= or <.");
    if (!isLeft(expressions.resolve(((SqlCall) match).operand(0)))) {
      throw expressions
          .scope()
          .error(
              match,
              INVALID_QUERY.error(
                  "MATCH_CONDITION must name the left table first. Write r.t <= l.t as l.t >= r.t."));
    }
    BoundExpression condition = expressions.rowValue(match, "MATCH_CONDITION");
    return expressions.terms().disguise(Operation.Form.NEAREST, condition, List.of(), match);
  }

  private void check(SqlNode comparison, boolean isRightKind, String problem) {
    if (!isRightKind
        || !comparesTheSides(expressions.resolveAll(((SqlCall) comparison).getOperandList()))) {
      throw expressions.scope().error(comparison, INVALID_QUERY.error("%s", problem));
    }
  }

  private boolean comparesTheSides(List<BoundExpression> operands) {
    return (isLeft(operands.get(0)) && isRight(operands.get(1)))
        || (isRight(operands.get(0)) && isLeft(operands.get(1)));
  }

  private boolean isLeft(BoundExpression term) {
    return Operations.readsOnly(term.node(), 0, leftWidth);
  }

  private boolean isRight(BoundExpression term) {
    return Operations.readsOnly(term.node(), leftWidth, Integer.MAX_VALUE);
  }
}
