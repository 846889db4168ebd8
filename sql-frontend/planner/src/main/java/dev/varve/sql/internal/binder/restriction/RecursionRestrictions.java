package dev.varve.sql.internal.binder.restriction;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.TableReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** The step of a recursive CTE may only project, filter and join the rows of the step before. */
public final class RecursionRestrictions {
  private final QualifiedName cte;

  private RecursionRestrictions(String cte) {
    this.cte = QualifiedName.of(cte);
  }

  /** Checks a branch of the CTE that reads the CTE. Subqueries of other tables are free. */
  public static void checkStep(SqlNode step, String cte) {
    RecursionRestrictions restrictions = new RecursionRestrictions(cte);
    for (SqlNode node : SyntaxTrees.nodes(step)) {
      String construct = restrictions.forbiddenConstruct(node);
      if (construct != null && restrictions.readsCte(node)) {
        throw INVALID_QUERY
            .error(
                "The recursive branch of %s cannot have %s. Apply that in the query that reads %s.",
                cte, construct, cte)
            .at(Positions.of(node));
      }
    }
  }

  private @Nullable String forbiddenConstruct(SqlNode node) {
    if (node instanceof SqlOrderBy) {
      return "ORDER BY or LIMIT";
    }
    if (node instanceof SqlAsofJoin) {
      return "an ASOF JOIN";
    }
    if (node instanceof SqlJoin join) {
      JoinType type = join.getJoinType();
      boolean padded =
          (type.generatesNullsOnLeft() && readsCte(join.getLeft()))
              || (type.generatesNullsOnRight() && readsCte(join.getRight()));
      return padded ? "an outer join that fills its own columns with NULL" : null;
    }
    if (!(node instanceof SqlSelect select)) {
      return null;
    }
    if (select.isDistinct()) {
      return "DISTINCT";
    }
    return select.getGroup() != null ? "GROUP BY" : functionOfManyRows(select);
  }

  private static @Nullable String functionOfManyRows(SqlSelect select) {
    Deque<SqlNode> pending = new ArrayDeque<>(SyntaxTrees.children(select));
    while (!pending.isEmpty()) {
      SqlNode node = pending.pop();
      if (node.getKind() == SqlKind.OVER) {
        return "a window function";
      }
      if (node instanceof FunctionCall call && Functions.aggregate(call.name()).isPresent()) {
        return "an aggregate function";
      }
      if (!node.isA(SqlKind.QUERY)) {
        pending.addAll(SyntaxTrees.children(node));
      }
    }
    return null;
  }

  private boolean readsCte(SqlNode root) {
    return SyntaxTrees.nodes(root).stream()
        .anyMatch(
            node ->
                node instanceof TableReference table
                    && table.name() instanceof ObjectName.Written written
                    && written.name().equals(cte));
  }
}
