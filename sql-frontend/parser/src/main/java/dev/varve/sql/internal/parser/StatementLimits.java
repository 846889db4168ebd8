package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.Positions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** The bounds on a statement, which keep every later stage's stack and time bounded too. */
public final class StatementLimits {
  /** Characters in one statement. */
  public static final int LENGTH = 16 * 1024 * 1024;

  /** Parentheses, calls, subqueries and the like, one inside another. A subquery counts double. */
  public static final int NESTING = 200;

  /** Levels in a query's tree. Each operand of a chain of arithmetic, joins or unions adds one. */
  public static final int DEPTH = 1_000;

  /** Nodes in a query's tree, counting a shared one at each place where it stands. */
  public static final int NODES = 5_000_000;

  /** Characters in one part of a name. */
  public static final int NAME_LENGTH = 255;

  static final int ROWS_OF_VALUES = 200_000;
  static final int NAME_PARTS = 3;

  private StatementLimits() {}

  static void checkLength(String sql) {
    if (sql.length() > LENGTH) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement has %,d characters, and the limit is %,d. Split it, or load the rows with COPY INTO.",
          sql.length(), LENGTH);
    }
  }

  static SqlError nestedTooDeeply(Position position) {
    return ErrorCode.LIMIT_EXCEEDED
        .error(
            "The statement is nested more than %d levels deep. Move some levels into WITH or a view.",
            NESTING)
        .at(position);
  }

  static List<SqlNode> checked(List<SqlNode> trees) {
    trees.forEach(StatementLimits::checked);
    return List.copyOf(trees);
  }

  /** The tree, if it is within the limits. It is walked a level at a time, with no recursion. */
  static SqlNode checked(SqlNode tree) {
    List<SqlNode> level = List.of(tree);
    int nodes = 0;
    for (int depth = 1; !level.isEmpty(); depth++) {
      if (depth > DEPTH) {
        throw ErrorCode.LIMIT_EXCEEDED
            .error(
                "More than %,d operators, joins or set operations are chained here. Group them with parentheses.",
                DEPTH)
            .at(Positions.of(level.get(0)));
      }
      List<SqlNode> below = new ArrayList<>();
      for (SqlNode node : level) {
        for (SqlNode child : children(node)) {
          if (child != null) {
            below.add(child);
          }
        }
        if (nodes + below.size() > NODES) {
          throw ErrorCode.LIMIT_EXCEEDED
              .error("The query has more than %,d parts. Split it.", NODES)
              .at(Positions.of(tree));
        }
      }
      nodes += below.size();
      level = below;
    }
    return tree;
  }

  private static List<? extends @Nullable SqlNode> children(SqlNode node) {
    if (node instanceof SqlCall call) {
      return call.getOperandList();
    }
    return node instanceof SqlNodeList list ? list : List.of();
  }
}
