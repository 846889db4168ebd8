package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.TableFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** The joins that a built-in table function cannot take part in. */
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

  /** The parser gives a join without a condition a TRUE, at the place of the join's own words. */
  private static boolean hasWrittenCondition(SqlJoin join) {
    SqlNode condition = join.getCondition();
    return condition != null && !condition.getParserPosition().equals(join.getParserPosition());
  }
}
