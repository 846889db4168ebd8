package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.TypeCast;
import dev.varve.sql.internal.type.SqlType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;

/** What VALUES cannot hold, in FROM or in a plain INSERT. That of a MERGE is free. */
public final class ValuesRestrictions {
  private ValuesRestrictions() {}

  /** Checks one entry, which has the given type. */
  public static void checkEntry(SqlNode entry, SqlType type) {
    if (type.isSemiStructured() && !isTypedNull(entry)) {
      throw INVALID_QUERY
          .error(
              "VALUES cannot hold a value of type %s. Compute it in a SELECT, as in"
                  + " SELECT PARSE_JSON(column1) FROM VALUES ('[1]'), ('[2]').",
              type)
          .at(Positions.of(entry));
    }
    for (SqlNode node : SyntaxTrees.nodes(entry)) {
      if (node.isA(SqlKind.QUERY)) {
        throw INVALID_QUERY
            .error("VALUES cannot hold a subquery. Write SELECT a, b in place of VALUES (a, b).")
            .at(Positions.of(node));
      }
      if (node.getKind() == SqlKind.OVER) {
        throw INVALID_QUERY
            .error("VALUES cannot hold a window function. Compute it in a SELECT.")
            .at(Positions.of(node));
      }
    }
  }

  private static boolean isTypedNull(SqlNode entry) {
    return entry instanceof TypeCast cast && SqlUtil.isNullLiteral(cast.value(), false);
  }
}
