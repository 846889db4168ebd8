package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Checks the conditions of an ASOF JOIN, each of which compares one side with the other. */
record AsOfJoin(ExpressionBinder expressions, From left, From right) {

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
    if (!readsOnly(expressions.resolve(((SqlCall) match).operand(0)), left)) {
      throw expressions
          .scope()
          .error(
              match,
              INVALID_QUERY.error(
                  "MATCH_CONDITION must name the left table first. Write r.t <= l.t as l.t >= r.t."));
    }
    BoundExpression condition = expressions.rowValue(match, "MATCH_CONDITION");
    return expressions.terms().disguise(Meaning.Form.NEAREST, condition, List.of(), match);
  }

  private void check(SqlNode comparison, boolean isRightKind, String problem) {
    if (!isRightKind
        || !comparesTheSides(expressions.resolveAll(((SqlCall) comparison).getOperandList()))) {
      throw expressions.scope().error(comparison, INVALID_QUERY.error("%s", problem));
    }
  }

  private boolean comparesTheSides(List<BoundExpression> operands) {
    return (readsOnly(operands.get(0), left) && readsOnly(operands.get(1), right))
        || (readsOnly(operands.get(0), right) && readsOnly(operands.get(1), left));
  }

  private static boolean readsOnly(BoundExpression term, From side) {
    Set<String> read = tables(term.node()).collect(Collectors.toSet());
    return !read.isEmpty() && tables(side.node()).toList().containsAll(read);
  }

  /** Calcite's names for the tables that a resolved node reads. */
  private static Stream<String> tables(@Nullable SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return Stream.of(name.names.get(0));
    }
    return node instanceof SqlCall call
        ? call.getOperandList().stream().flatMap(AsOfJoin::tables)
        : Stream.of();
  }
}
