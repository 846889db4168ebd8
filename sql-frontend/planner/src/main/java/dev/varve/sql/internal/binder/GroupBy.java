package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.syntax.query.AllItems;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Resolves a GROUP BY clause. */
final class GroupBy {
  private final List<FromColumns.Attribute> selected;
  private final ExpressionBinder expressions;

  GroupBy(List<FromColumns.Attribute> selected, ExpressionBinder expressions) {
    this.selected = selected;
    this.expressions = expressions;
  }

  /** A key of GROUP BY or ORDER BY, where a whole number is a position in the select list. */
  static BoundExpression itemOrExpression(
      SqlNode key, List<FromColumns.Attribute> selected, ExpressionBinder expressions) {
    if (!(key instanceof SqlNumericLiteral number) || !number.isInteger()) {
      return expressions.resolve(key);
    }
    BigDecimal position = number.getValueAs(BigDecimal.class);
    if (position.signum() <= 0 || position.compareTo(BigDecimal.valueOf(selected.size())) > 0) {
      throw expressions
          .scope()
          .error(
              key,
              INVALID_QUERY.error(
                  "The select list has no item %s: it has %d.", position, selected.size()));
    }
    return selected.get(position.intValue() - 1).term();
  }

  /** The clause for Calcite. With no keys, all rows are one group. */
  SqlNodeList resolve(@Nullable SqlNodeList clause) {
    SqlNodeList keys = new SqlNodeList(SqlParserPos.ZERO);
    for (SqlNode element : clause == null ? List.<SqlNode>of() : clause) {
      if (element instanceof AllItems) {
        selected.stream()
            .map(FromColumns.Attribute::term)
            .filter(
                term ->
                    !term.has(BoundExpression.Trait.AGGREGATE)
                        && !term.has(BoundExpression.Trait.WINDOW))
            .forEach(term -> keys.add(key(term, element)));
      } else {
        keys.add(element(element));
      }
    }
    return keys;
  }

  private SqlNode element(SqlNode element) {
    return switch (element.getKind()) {
      case GROUPING_SETS, ROLLUP, CUBE, ROW -> {
        SqlCall call = (SqlCall) element;
        yield call.getOperator()
            .createCall(
                call.getParserPosition(),
                call.getOperandList().stream().map(this::element).toList());
      }
      default ->
          element instanceof SqlNodeList
              ? new SqlNodeList(element.getParserPosition())
              : key(itemOrExpression(element, selected, expressions), element);
    };
  }

  private SqlNode key(BoundExpression term, SqlNode at) {
    expressions.checkRowValue(term, at, "GROUP BY");
    if (!term.expression().isConstant()) {
      return term.node();
    }
    // Disguised, or every equal constant in the select list would become a column of the groups.
    return expressions.terms().disguise("KEY", term, List.of(), at).node();
  }
}
