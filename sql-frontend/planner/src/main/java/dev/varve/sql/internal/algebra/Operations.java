package dev.varve.sql.internal.algebra;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.expression.Junction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** Makes Calcite's calls for one statement, and reads their meaning back from a plan. */
public final class Operations {
  private final Map<Object, String> names = new HashMap<>();

  private interface Meaningful {
    Meaning meaning();
  }

  public SqlNode scalar(Meaning.Scalar meaning, List<SqlNode> operands, SqlParserPos position) {
    return new ScalarOperator(nameOf(meaning.form()), meaning).createCall(position, operands);
  }

  public SqlNode grouped(
      Object form, Meaning.Grouped meaning, List<SqlNode> operands, SqlParserPos position) {
    return new AggregateOperator(nameOf(form), meaning).createCall(position, operands);
  }

  public SqlNode windowed(
      Object form, Meaning.Windowed meaning, List<SqlNode> operands, SqlParserPos position) {
    SqlLiteral notRows = SqlLiteral.createBoolean(false, position);
    SqlNodeList none = SqlNodeList.EMPTY;
    return SqlStdOperatorTable.OVER.createCall(
        position,
        new AggregateOperator(nameOf(form), meaning)
            .createCall(position, operands.stream().map(Operations::withoutOver).toList()),
        SqlWindow.create(null, null, none, none, notRows, null, null, null, position));
  }

  /** Calcite allows no OVER inside another, so there a window call goes as a plain one. */
  private static SqlNode withoutOver(SqlNode node) {
    if (!(node instanceof SqlCall call)) {
      return node;
    }
    if (call.getKind() != SqlKind.OVER) {
      return call.getOperator()
          .createCall(
              call.getParserPosition(),
              call.getOperandList().stream().map(Operations::withoutOver).toList());
    }
    SqlCall windowed = call.operand(0);
    SqlOperator operator = windowed.getOperator();
    return new ScalarOperator(operator.getName(), requireNonNull(meaningOf(operator)))
        .createCall(call.getParserPosition(), windowed.getOperandList());
  }

  /** Calcite tells operators apart by name alone, so each form gets one. */
  private String nameOf(Object form) {
    return names.computeIfAbsent(form, key -> "OPERATION" + names.size());
  }

  /** Whether a call's value follows from its operands in the same row alone. */
  public static boolean isRepeatableScalar(SqlCall call) {
    return meaningOf(call.getOperator()) instanceof Meaning.Scalar scalar && !scalar.isVolatile();
  }

  static @Nullable Meaning meaningOf(SqlOperator operator) {
    return operator instanceof Meaningful meaningful ? meaningful.meaning() : null;
  }

  /** The form of a scalar call, otherwise null. */
  static @Nullable Object formOf(RexNode node) {
    if (node.isA(SqlKind.AND)) {
      return Junction.Connective.AND;
    }
    return node instanceof RexCall call
            && meaningOf(call.getOperator()) instanceof Meaning.Scalar scalar
        ? scalar.form()
        : null;
  }

  static boolean isVolatile(RexNode node) {
    return node instanceof RexCall call
        && ((meaningOf(call.getOperator()) instanceof Meaning.Scalar scalar && scalar.isVolatile())
            || call.getOperands().stream().anyMatch(Operations::isVolatile));
  }

  static List<RexNode> operandsOf(RexNode call) {
    return ((RexCall) call).getOperands();
  }

  /**
   * Converts a call as it stands. Only AND becomes Calcite's own, so that its rules can split it.
   */
  static RexNode convert(SqlRexContext context, SqlCall call) {
    if (call.getKind() == SqlKind.AS) {
      return context.convertExpression(call.operand(0));
    }
    Meaning meaning = requireNonNull(meaningOf(call.getOperator()));
    List<RexNode> operands =
        call.getOperandList().stream().map(context::convertExpression).toList();
    boolean isAnd =
        meaning instanceof Meaning.Scalar scalar && scalar.form() == Junction.Connective.AND;
    return context
        .getRexBuilder()
        .makeCall(
            CalciteTypes.of(meaning.type()),
            isAnd ? SqlStdOperatorTable.AND : call.getOperator(),
            isAnd ? RexUtil.flatten(operands, SqlStdOperatorTable.AND) : operands);
  }

  private static RelDataType derive(
      Meaning meaning, SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    return CalciteTypes.of(meaning.type());
  }

  private static final class ScalarOperator extends SqlFunction implements Meaningful {
    private final Meaning meaning;

    ScalarOperator(String name, Meaning meaning) {
      super(
          name,
          SqlKind.OTHER_FUNCTION,
          binding -> CalciteTypes.of(meaning.type()),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM);
      this.meaning = meaning;
    }

    @Override
    public Meaning meaning() {
      return meaning;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return derive(meaning, validator, scope, call);
    }
  }

  private static final class AggregateOperator extends SqlAggFunction implements Meaningful {
    private final Meaning meaning;

    AggregateOperator(String name, Meaning meaning) {
      super(
          name,
          null,
          SqlKind.OTHER_FUNCTION,
          binding -> CalciteTypes.of(meaning.type()),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM,
          /* requiresOrder= */ false,
          /* requiresOver= */ meaning instanceof Meaning.Windowed,
          Optionality.FORBIDDEN);
      this.meaning = meaning;
    }

    @Override
    public Meaning meaning() {
      return meaning;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return derive(meaning, validator, scope, call);
    }
  }
}
