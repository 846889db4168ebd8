package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.IndirectColumn;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of expressions. */
final class ExpressionBuilder {
  private ExpressionBuilder() {}

  static SqlNode call(SqlOperator operator, SqlParserPos at, SqlNode... operands) {
    return new SqlBasicCall(operator, List.of(operands), at);
  }

  static SqlNode function(String name, List<SqlNode> arguments, SqlParserPos at) {
    return new FunctionCall(
        QualifiedName.of(name), arguments, Map.of(), FunctionCall.Modifiers.NONE, at);
  }

  static SqlNode column(ObjectName name) {
    SqlParserPos at = Positions.toCalcite(name.position());
    return name instanceof ObjectName.Written written
        ? new SqlIdentifier(written.name().parts(), at)
        : new IndirectColumn(name, at);
  }

  static SqlNode number(String text, SqlParserPos at) {
    BigDecimal number = Numbers.decimal(text, Positions.of(at));
    BigDecimal exact = Numbers.exact(number);
    if (exact == null && text.chars().allMatch(Character::isDigit)) {
      throw ErrorCode.OUT_OF_RANGE
          .error("A whole number has at most 38 digits. Add e0 to make it a FLOAT.")
          .at(Positions.of(at));
    }
    return exact == null
        ? SqlLiteral.createApproxNumeric(number.toString(), at)
        : SqlLiteral.createExactNumeric(exact.toPlainString(), at);
  }

  static SqlNode binary(String hex, SqlParserPos at) {
    return FunctionCall.of(
        "TO_BINARY",
        at,
        SqlLiteral.createCharString(hex, at),
        SqlLiteral.createCharString("HEX", at));
  }

  static SqlNode negate(SqlNode operand, SqlParserPos at) {
    return operand instanceof SqlNumericLiteral number
        ? SqlLiteral.createNegative(number, at)
        : FunctionCall.of("NEGATE", at, operand);
  }

  /** A plus sign makes its operand a number, just as two minus signs would. */
  static SqlNode plus(SqlNode operand, SqlParserPos at) {
    return negate(negate(operand, at), at);
  }

  static SqlNode parenthesized(List<SqlNode> items, SqlParserPos at) {
    return items.size() == 1 ? items.get(0) : new SqlBasicCall(SqlStdOperatorTable.ROW, items, at);
  }

  static SqlNode not(SqlNode operand, SqlParserPos at) {
    return call(SqlStdOperatorTable.NOT, at, operand);
  }

  static SqlNode compare(SqlNode left, SqlKind kind, SqlNode right, SqlParserPos at) {
    SqlOperator operator =
        switch (kind) {
          case EQUALS -> SqlStdOperatorTable.EQUALS;
          case NOT_EQUALS -> SqlStdOperatorTable.NOT_EQUALS;
          case LESS_THAN -> SqlStdOperatorTable.LESS_THAN;
          case LESS_THAN_OR_EQUAL -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
          case GREATER_THAN -> SqlStdOperatorTable.GREATER_THAN;
          case GREATER_THAN_OR_EQUAL -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
          default -> throw new IllegalArgumentException("Not a comparison: " + kind);
        };
    return call(operator, at, left, right);
  }

  static SqlNode some(SqlNode left, SqlKind kind, SqlNode query, SqlParserPos at) {
    return call(SqlStdOperatorTable.some(kind), at, left, query);
  }

  static SqlNode all(SqlNode left, SqlKind kind, SqlNode query, SqlParserPos at) {
    return call(SqlStdOperatorTable.all(kind), at, left, query);
  }

  static SqlNode isNull(SqlNode operand, boolean not, SqlParserPos at) {
    return call(not ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL, at, operand);
  }

  static SqlNode isDistinct(SqlNode left, boolean not, SqlNode right, SqlParserPos at) {
    return call(
        not ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM : SqlStdOperatorTable.IS_DISTINCT_FROM,
        at,
        left,
        right);
  }

  static SqlNode in(SqlNode left, boolean not, List<SqlNode> items, SqlParserPos at) {
    SqlNode right = isLoneQuery(items) ? items.get(0) : new SqlNodeList(items, at);
    return call(not ? SqlStdOperatorTable.NOT_IN : SqlStdOperatorTable.IN, at, left, right);
  }

  static SqlNode between(SqlNode value, boolean not, SqlNode low, SqlNode high, SqlParserPos at) {
    return call(
        not ? SqlStdOperatorTable.NOT_BETWEEN : SqlStdOperatorTable.BETWEEN, at, value, low, high);
  }

  /** One match for each pattern, joined by OR for LIKE ANY and by AND for LIKE ALL. */
  static SqlNode like(
      String function,
      SqlNode text,
      List<SqlNode> patterns,
      SqlKind joinedBy,
      @Nullable SqlNode escape,
      SqlParserPos at) {
    if (patterns.size() == 1) {
      boolean escapes =
          escape != null
              && !(escape instanceof SqlLiteral literal
                  && literal.getTypeName() == SqlTypeName.NULL);
      return function(
          function,
          escapes ? Arrays.asList(text, patterns.get(0), escape) : List.of(text, patterns.get(0)),
          at);
    }
    int middle = patterns.size() / 2;
    return call(
        joinedBy == SqlKind.OR ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND,
        at,
        like(function, text, patterns.subList(0, middle), joinedBy, escape, at),
        like(function, text, patterns.subList(middle, patterns.size()), joinedBy, escape, at));
  }

  static void refuseQueryOfPatterns(List<SqlNode> patterns) {
    if (isLoneQuery(patterns)) {
      throw UnsupportedSyntax.error(
          "LIKE ANY or LIKE ALL with a subquery", Positions.of(patterns.get(0)));
    }
  }

  private static boolean isLoneQuery(List<SqlNode> items) {
    return items.size() == 1 && QueryBuilder.isQuery(items.get(0));
  }
}
