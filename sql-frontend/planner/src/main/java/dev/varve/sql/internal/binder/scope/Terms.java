package dev.varve.sql.internal.binder.scope;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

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
import dev.varve.sql.internal.expression.Let;
import dev.varve.sql.internal.expression.Locals;
import dev.varve.sql.internal.expression.Not;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.function.ScalarFunction;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.parser.StatementLimits;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** Builds bound expressions. Each method takes the node whose place in the text its errors get. */
public final class Terms {
  /** An operand of up to so many nodes is repeated where a construct uses it several times. */
  private static final int MAX_REPEATED_NODES = 64;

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
    return operation(form, operands, at, builder, false);
  }

  public BoundExpression operation(
      Object form,
      List<BoundExpression> operands,
      SqlNode at,
      Builder builder,
      boolean isVolatile) {
    scope.catalog().checkInterrupted();
    SourceLocation site = scope.site(at);
    Function<List<Expression>, Expression> build =
        compiled -> {
          Expression built = builder.build(compiled, site);
          return isVolatile ? built : Constant.folded(built, compiled);
        };
    Expression expression = site.guard(() -> build.apply(BoundExpression.expressions(operands)));
    BoundExpression call =
        BoundExpression.call(
            new Operation.Scalar(form, expression.type(), build, isVolatile), expression, operands);
    if (call.node().nodeCount() > StatementLimits.NODES) {
      throw site.locate(
          LIMIT_EXCEEDED.error(
              "Written out, the expression has more than %,d parts. Split it.",
              StatementLimits.NODES));
    }
    return call;
  }

  /**
   * Binds {@code body} over a value that it uses several times. A large value is evaluated once, or
   * nesting would double the plan at each level; so is a volatile one. A small one is repeated,
   * which lets the optimizer see it.
   */
  public BoundExpression sharing(
      BoundExpression value, SqlNode at, UnaryOperator<BoundExpression> body) {
    if (canBeRepeated(value)) {
      return body.apply(value);
    }
    return operation(
        Let.class,
        List.of(value, body.apply(local(new Let.Reference(value.type())))),
        at,
        (both, site) -> new Let(both.get(0), both.get(1)));
  }

  /** Like {@link #sharing}, for values with names, which {@code body} may use anywhere. */
  public BoundExpression naming(
      Map<String, BoundExpression> values,
      SqlNode at,
      Function<Map<String, BoundExpression>, BoundExpression> body) {
    if (values.values().stream().allMatch(Terms::canBeRepeated)) {
      return body.apply(values);
    }
    return scope
        .planning()
        .inFrame(
            frame -> {
              List<BoundExpression> operands = new ArrayList<>();
              Map<String, BoundExpression> locals = new HashMap<>(values);
              values.forEach(
                  (name, value) -> {
                    if (!canBeRepeated(value)) {
                      locals.put(
                          name,
                          local(new Locals.Local(frame, operands.size(), name, value.type())));
                      operands.add(value);
                    }
                  });
              int count = operands.size();
              operands.add(body.apply(locals));
              return operation(
                  frame,
                  operands,
                  at,
                  (all, site) -> new Locals(frame, all.subList(0, count), all.get(count)));
            });
  }

  private static boolean canBeRepeated(BoundExpression value) {
    return value.node().nodeCount() <= MAX_REPEATED_NODES
        && !value.has(BoundExpression.Trait.VOLATILE);
  }

  /** A value that an expression around it provides for each row. */
  public static BoundExpression local(Expression reference) {
    Operation read = new Operation.Scalar(reference, reference.type(), none -> reference, false);
    return BoundExpression.call(read, reference, List.of());
  }

  /**
   * Wraps a value in a marker for later stages. The other operands count as read, but are never
   * evaluated.
   */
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
        Operation.Form.NOT, List.of(condition(value, at)), at, (one, site) -> new Not(one.get(0)));
  }

  public BoundExpression isNull(BoundExpression value, SqlNode at) {
    return operation(
        Operation.Form.IS_NULL, List.of(value), at, (one, site) -> new IsNull(one.get(0)));
  }

  /** CASE, from conditions and results in turn, and then the result for all other rows. */
  public BoundExpression choice(List<BoundExpression> operands, SqlNode at) {
    List<BoundExpression> checked = new ArrayList<>(operands);
    for (int i = 0; i < operands.size() - 1; i += 2) {
      checked.set(i, condition(operands.get(i), at));
    }
    return operation(Operation.Form.CASE, checked, at, Case::of);
  }

  public BoundExpression coalesce(List<BoundExpression> values, SqlNode at) {
    return operation(Operation.Form.COALESCE, values, at, Coalesce::of);
  }

  public BoundExpression nullIf(BoundExpression value, BoundExpression other, SqlNode at) {
    return sharing(
        value,
        at,
        shared ->
            choice(
                List.of(
                    compare(Comparison.Test.EQUAL, shared, other, at),
                    literal(Value.NULL, at),
                    shared),
                at));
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
        new Operation.Called(name),
        arguments,
        at,
        (values, site) ->
            new Call(name, call, Conversion.ofEach(values, call.parameters(), site), site),
        call.volatility() == Volatility.VOLATILE);
  }
}
