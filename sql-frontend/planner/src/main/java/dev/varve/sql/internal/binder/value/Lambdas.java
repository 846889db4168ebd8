package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.ArrayMapping;
import dev.varve.sql.internal.expression.ArrayReduction;
import dev.varve.sql.internal.expression.Locals;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Lambda;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Resolves a call of FILTER, TRANSFORM or REDUCE. */
public final class Lambdas {
  public static final ImmutableSet<String> NAMES = ImmutableSet.of("FILTER", "REDUCE", "TRANSFORM");

  private final ExpressionBinder expressions;
  private final Scope scope;
  private final Terms terms;
  private final FunctionCall call;
  private final Lambda lambda;

  Lambdas(ExpressionBinder expressions, FunctionCall call) {
    this.expressions = expressions;
    this.scope = expressions.scope();
    this.terms = expressions.terms();
    this.call = call;

    int parameters = reduces() ? 2 : 1;
    if (call.arguments().size() != parameters + 1
        || !call.namedArguments().isEmpty()
        || !call.modifiers().equals(FunctionCall.Modifiers.NONE)
        || !(call.arguments().get(parameters) instanceof Lambda last)
        || last.parameters().size() != parameters) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "Write %s(array, %s -> expression).",
              call.name(), reduces() ? "initial, (so_far, element)" : "element"));
    }
    this.lambda = last;
    if (SyntaxTrees.nodes(last).stream().anyMatch(this::namesCte)) {
      throw scope.error(
          lambda,
          INVALID_QUERY.error("A lambda cannot read a CTE. Join the CTE, and read its column."));
    }
  }

  private boolean namesCte(SqlNode node) {
    if (node instanceof TableReference table) {
      List<String> name = scope.nameOf(table.name()).parts();
      return name.size() == 1 && scope.cte(name.get(0)) != null;
    }
    return node.getKind() == SqlKind.WITH;
  }

  BoundExpression resolve() {
    BoundExpression given = expressions.resolve(call.arguments().get(0));
    if (!Set.of(SqlType.ARRAY, SqlType.VARIANT, SqlType.NULL).contains(given.type())) {
      throw scope.error(
          call, TYPE_MISMATCH.error("%s takes an ARRAY, not %s.", call.name(), given.type()));
    }
    BoundExpression array = terms.cast(given, SqlType.ARRAY, call);
    if (reduces()) {
      BoundExpression initial = expressions.resolve(call.arguments().get(1));
      return scope.planning().inFrame(frame -> reduce(array, initial, frame));
    }
    return scope.planning().inFrame(frame -> map(array, frame));
  }

  private boolean reduces() {
    return call.name().equals("REDUCE");
  }

  private BoundExpression map(BoundExpression array, Correlation frame) {
    BoundExpression body = body(frame, List.of(SqlType.VARIANT));
    BoundExpression outcome =
        call.name().equals("FILTER")
            ? terms.condition(body, lambda)
            : terms.cast(body, SqlType.VARIANT, lambda);
    return terms.operation(
        List.of(ArrayMapping.class, frame),
        List.of(array, outcome),
        call,
        (both, site) -> new ArrayMapping(both.get(0), frame, both.get(1), site));
  }

  /** Unless it is declared, the result's type holds both the initial value and the first step's. */
  private BoundExpression reduce(
      BoundExpression array, BoundExpression initial, Correlation frame) {
    SqlType type = declared(0, initial.type().widened());
    BoundExpression body = body(frame, List.of(type, SqlType.VARIANT));
    List<SqlType> both = List.of(type, body.type());
    SqlType common =
        declared(0, scope.site(lambda).guard(() -> Coercion.commonType(both)).widened());
    if (!common.equals(type)) {
      body = body(frame, List.of(common, SqlType.VARIANT));
    }
    return terms.operation(
        List.of(ArrayReduction.class, frame),
        List.of(array, terms.cast(initial, common, call), terms.cast(body, common, lambda)),
        call,
        (all, site) -> new ArrayReduction(all.get(0), all.get(1), frame, all.get(2)));
  }

  /** The lambda's body, where the frame holds values of the given types for its parameters. */
  private BoundExpression body(Correlation frame, List<SqlType> types) {
    Map<String, BoundExpression> parameters = new HashMap<>();
    for (int i = 0; i < types.size(); i++) {
      String name = lambda.parameters().get(i).name();
      BoundExpression value = Terms.local(new Locals.Local(frame, i, name, types.get(i)));
      if (parameters.put(name, terms.cast(value, declared(i, value.type()), lambda)) != null) {
        throw scope.error(lambda, INVALID_QUERY.error("The lambda names %s twice.", name));
      }
    }
    BoundExpression body = expressions.withLocals(parameters).rowValue(lambda.body(), "a lambda");
    if (Operations.contains(body.node(), Lambdas::isBarred)) {
      throw scope.error(
          lambda,
          INVALID_QUERY.error(
              "A lambda cannot hold a correlated subquery or a function in JavaScript. Use FLATTEN"
                  + " and ARRAY_AGG."));
    }
    return body;
  }

  private static boolean isBarred(RexNode node) {
    return Operations.formOf(node) instanceof UserFunction
        || (Operations.of(node) instanceof Operation.Query query && query.outerValues() > 0);
  }

  private SqlType declared(int parameter, SqlType otherwise) {
    TypeName type = lambda.parameters().get(parameter).type();
    return type == null
        ? otherwise
        : scope.site(lambda).guard(() -> SqlType.named(type.name(), type.arguments()));
  }
}
