package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Operands joined by operators of one precedence. They group to the left, except that a long run of
 * AND, OR or {@code ||} is balanced: that keeps meaning and order, and makes the tree shallow.
 */
final class OperatorChain {
  private static final int LONGEST_UNBALANCED_RUN = 4;

  private final List<SqlNode> operands = new ArrayList<>();
  private final List<Token> operators = new ArrayList<>();

  /** Adds an operand and the operator after it. Most expressions never need a chain. */
  static OperatorChain extend(@Nullable OperatorChain chain, SqlNode operand, Token operator) {
    OperatorChain extended = chain == null ? new OperatorChain() : chain;
    extended.operands.add(operand);
    extended.operators.add(operator);
    return extended;
  }

  static SqlNode end(@Nullable OperatorChain chain, SqlNode last) {
    if (chain == null) {
      return last;
    }
    chain.operands.add(last);
    int kind = chain.operators.get(0).kind;
    boolean associative =
        kind == GrammarConstants.AND
            || kind == GrammarConstants.OR
            || kind == GrammarConstants.CONCAT;
    for (Token operator : chain.operators) {
      associative &= operator.kind == kind;
    }
    return associative
        ? chain.balanced(0, chain.operands.size())
        : chain.leftDeep(0, chain.operands.size());
  }

  private SqlNode balanced(int from, int to) {
    if (to - from <= LONGEST_UNBALANCED_RUN) {
      return leftDeep(from, to);
    }
    int middle = (from + to) >>> 1;
    return apply(operators.get(middle - 1), balanced(from, middle), balanced(middle, to));
  }

  private SqlNode leftDeep(int from, int to) {
    SqlNode tree = operands.get(from);
    for (int i = from + 1; i < to; i++) {
      tree = apply(operators.get(i - 1), tree, operands.get(i));
    }
    return tree;
  }

  private static SqlNode apply(Token operator, SqlNode left, SqlNode right) {
    SqlParserPos at = new SqlParserPos(operator.beginLine, operator.beginColumn);
    return switch (operator.kind) {
      case GrammarConstants.AND -> ExpressionBuilder.call(SqlStdOperatorTable.AND, at, left, right);
      case GrammarConstants.OR -> ExpressionBuilder.call(SqlStdOperatorTable.OR, at, left, right);
      default -> FunctionCall.of(operator.image, at, left, right);
    };
  }
}
