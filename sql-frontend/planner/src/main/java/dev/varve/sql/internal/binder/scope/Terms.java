package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Call;
import dev.varve.sql.internal.expression.Case;
import dev.varve.sql.internal.expression.Coalesce;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.IsNull;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.expression.Not;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.function.ScalarFunction;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Builds terms from terms. Each takes the node whose place in the text its errors get. */
public final class Terms {
  private final Scope scope;

  public Terms(Scope scope) {
    this.scope = scope;
  }

  /** How an expression is made of its operands. */
  public interface Builder {
    Expression build(List<Expression> operands, SourceLocation site);
  }

  /** A scalar operation. {@code form} tells it from other operations on the same operands. */
  public BoundExpression operation(
      Object form, List<BoundExpression> operands, SqlNode at, Builder builder) {
    return operation(form, operands, at, builder, Set.of(), false);
  }

  /** An operation that also depends on something besides its operands. */
  public BoundExpression operation(
      Object form,
      List<BoundExpression> operands,
      SqlNode at,
      Builder builder,
      Set<Correlation> correlations,
      boolean isVolatile) {
    SourceLocation site = scope.site(at);
    Function<List<Expression>, Expression> build =
        compiled -> {
          Expression built = builder.build(compiled, site);
          boolean constant =
              !isVolatile
                  && !built.isConstant()
                  && compiled.stream().allMatch(Expression::isConstant);
          return constant ? new Constant.Folded(built) : built;
        };
    Expression expression = site.guard(() -> build.apply(BoundExpression.expressions(operands)));
    Meaning.Scalar meaning =
        new Meaning.Scalar(form, expression.type(), build, correlations, isVolatile);
    SqlNode node =
        scope
            .planning()
            .operations()
            .scalar(meaning, BoundExpression.nodes(operands), at.getParserPosition());
    return combine(
        node,
        expression,
        operands,
        isVolatile ? BoundExpression.Trait.VOLATILE : null,
        correlations);
  }

  /** A term that has whatever its operands have, and perhaps more. */
  public static BoundExpression combine(
      SqlNode node,
      Expression expression,
      List<BoundExpression> operands,
      BoundExpression.@Nullable Trait trait,
      Set<Correlation> ownCorrelations) {
    Set<BoundExpression.Trait> traits =
        trait == null ? EnumSet.noneOf(BoundExpression.Trait.class) : EnumSet.of(trait);
    Set<Correlation> correlations = new HashSet<>(ownCorrelations);
    for (BoundExpression operand : operands) {
      traits.addAll(operand.traits());
      correlations.addAll(operand.correlations());
    }
    return new BoundExpression(node, expression, traits, correlations);
  }

  /** A value as it is, in a form that tells the planner something. The rest is never evaluated. */
  public BoundExpression disguise(
      Object form, BoundExpression value, List<BoundExpression> rest, SqlNode at) {
    List<BoundExpression> operands = Stream.concat(Stream.of(value), rest.stream()).toList();
    return operation(form, operands, at, (all, site) -> all.get(0));
  }

  public BoundExpression constant(Constant constant, SqlNode at) {
    return operation(constant, List.of(), at, (none, site) -> constant);
  }

  public BoundExpression literal(Value value, SqlNode at) {
    return constant(new Constant.Literal(value), at);
  }

  BoundExpression outer(Constant.OuterRef column, SqlNode at) {
    return operation(
        column, List.of(), at, (none, site) -> column, Set.of(column.correlation()), false);
  }

  public BoundExpression cast(BoundExpression value, SqlType type, SqlNode at) {
    return value.type().equals(type)
        ? value
        : operation(
            type,
            List.of(value),
            at,
            (operands, site) -> Conversion.of(operands.get(0), type, site));
  }

  public BoundExpression condition(BoundExpression value, SqlNode at) {
    if (!Coercion.isImplicit(value.type(), SqlType.BOOLEAN)) {
      throw scope.error(
          at, TYPE_MISMATCH.error("A condition must be BOOLEAN, not %s.", value.type()));
    }
    return cast(value, SqlType.BOOLEAN, at);
  }

  public BoundExpression compare(
      Comparison.Test test, BoundExpression left, BoundExpression right, SqlNode at) {
    return operation(
        test,
        List.of(left, right),
        at,
        (both, site) -> Comparison.of(test, both.get(0), both.get(1), site));
  }

  public BoundExpression and(List<BoundExpression> terms, SqlNode at) {
    return terms.isEmpty()
        ? literal(Value.of(true), at)
        : junction(Junction.Connective.AND, terms, at);
  }

  public BoundExpression or(List<BoundExpression> terms, SqlNode at) {
    return junction(Junction.Connective.OR, terms, at);
  }

  private BoundExpression junction(
      Junction.Connective connective, List<BoundExpression> terms, SqlNode at) {
    List<BoundExpression> conditions = terms.stream().map(term -> condition(term, at)).toList();
    return conditions.size() == 1
        ? conditions.get(0)
        : operation(connective, conditions, at, (all, site) -> new Junction(connective, all));
  }

  public BoundExpression not(BoundExpression value, SqlNode at) {
    return operation(
        Meaning.Form.NOT, List.of(condition(value, at)), at, (one, site) -> new Not(one.get(0)));
  }

  public BoundExpression isNull(BoundExpression value, SqlNode at) {
    return operation(
        Meaning.Form.IS_NULL, List.of(value), at, (one, site) -> new IsNull(one.get(0)));
  }

  /** CASE, from conditions and results in turn, and then the result for all other rows. */
  public BoundExpression choice(List<BoundExpression> operands, SqlNode at) {
    List<BoundExpression> checked = new ArrayList<>(operands);
    for (int i = 0; i < operands.size() - 1; i += 2) {
      checked.set(i, condition(operands.get(i), at));
    }
    return operation(Meaning.Form.CASE, checked, at, Case::of);
  }

  public BoundExpression coalesce(List<BoundExpression> values, SqlNode at) {
    return operation(Meaning.Form.COALESCE, values, at, Coalesce::of);
  }

  public BoundExpression nullIf(BoundExpression value, BoundExpression other, SqlNode at) {
    BoundExpression equal = compare(Comparison.Test.EQUAL, value, other, at);
    return choice(List.of(equal, literal(Value.NULL, at), value), at);
  }

  /** A call of a function that is known to exist. */
  public BoundExpression call(String name, List<BoundExpression> arguments, SqlNode at) {
    ScalarFunction function = Functions.scalar(name).orElseThrow();
    ScalarCall call =
        scope
            .site(at)
            .guard(
                () -> function.bind(arguments.stream().map(BoundExpression::asArgument).toList()));
    scope.planning().noteCall(call.volatility());
    return operation(
        new Meaning.Called(name),
        arguments,
        at,
        (values, site) ->
            new Call(name, call, Conversion.ofEach(values, call.parameters(), site), site),
        Set.of(),
        call.volatility() == Volatility.VOLATILE);
  }
}
