package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;

/** The joins that a built-in table function cannot take part in, and the views without changes. */
public final class FromRestrictions {
  private FromRestrictions() {}

  /** Checks a join whose right side reads the columns to its left. */
  public static void checkLateralJoin(SqlJoin join) {
    SqlNode right = join.getRight();
    SqlNode item = right.getKind() == SqlKind.AS ? ((SqlCall) right).operand(0) : right;
    if (item instanceof TableFunction function
        && Functions.existsInSnowflake(function.call().name())
        && (join.isNatural() || hasWrittenCondition(join))) {
      throw INVALID_QUERY
          .error(
              "A join to %s that reads the columns to its left takes no ON, USING or NATURAL. Join"
                  + " it with a comma and filter in WHERE. FLATTEN(..., OUTER => TRUE) keeps the"
                  + " rows that have no elements.",
              function.call().name())
          .at(Positions.of(join));
    }
  }

  /** Checks the query of a view whose changes are read. */
  public static void checkTracked(SqlNode query, Scope inside) {
    for (SqlNode node : SyntaxTrees.nodes(query)) {
      if (!(node instanceof SqlSelect select)) {
        continue;
      }
      for (SqlNode part : SyntaxTrees.nodes(select.getSelectList())) {
        if (part instanceof FunctionCall call
            && inside.catalog().functions(call.qualifiedName(), inside.home()).isPresent()) {
          throw inside.error(
              call,
              INVALID_DEFINITION.error(
                  "Changes cannot be tracked through a user-defined function. Call %s in the query that reads them.",
                  call.name()));
        }
      }
    }
  }

  /** The parser gives a join without a condition a TRUE, at the place of the join's own words. */
  private static boolean hasWrittenCondition(SqlJoin join) {
    SqlNode condition = join.getCondition();
    return condition != null && !condition.getParserPosition().equals(join.getParserPosition());
  }
}
