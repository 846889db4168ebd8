package dev.varve.sql.internal.resolve.scope;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Site;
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
    Expression build(List<Expression> operands, Site site);
  }

  /** A scalar operation. {@code form} tells it from other operations on the same operands. */
  public Term operation(Object form, List<Term> operands, SqlNode at, Builder builder) {
    return operation(form, operands, at, builder, Set.of(), false);
  }

  /** An operation that also depends on something besides its operands. */
  public Term operation(
      Object form,
      List<Term> operands,
      SqlNode at,
      Builder builder,
      Set<Correlation> correlations,
      boolean isVolatile) {
    Site site = scope.site(at);
    Function<List<Expression>, Expression> build =
        compiled -> {
          Expression built = builder.build(compiled, site);
          boolean constant =
              !isVolatile
                  && !built.isConstant()
                  && compiled.stream().allMatch(Expression::isConstant);
          return constant ? new Constant.Folded(built) : built;
        };
    Expression expression = site.guard(() -> build.apply(Term.expressions(operands)));
    Meaning.Scalar meaning =
        new Meaning.Scalar(form, expression.type(), build, correlations, isVolatile);
    SqlNode node =
        scope.planning().operations().scalar(meaning, Term.nodes(operands), at.getParserPosition());
    return combine(
        node, expression, operands, isVolatile ? Term.Trait.VOLATILE : null, correlations);
  }

  /** A term that has whatever its operands have, and perhaps more. */
  public static Term combine(
      SqlNode node,
      Expression expression,
      List<Term> operands,
      Term.@Nullable Trait trait,
      Set<Correlation> ownCorrelations) {
    Set<Term.Trait> traits = trait == null ? EnumSet.noneOf(Term.Trait.class) : EnumSet.of(trait);
    Set<Correlation> correlations = new HashSet<>(ownCorrelations);
    for (Term operand : operands) {
      traits.addAll(operand.traits());
      correlations.addAll(operand.correlations());
    }
    return new Term(node, expression, traits, correlations);
  }

  /** A value as it is, in a form that tells the planner something. The rest is never evaluated. */
  public Term disguise(Object form, Term value, List<Term> rest, SqlNode at) {
    List<Term> operands = Stream.concat(Stream.of(value), rest.stream()).toList();
    return operation(form, operands, at, (all, site) -> all.get(0));
  }

  public Term constant(Constant constant, SqlNode at) {
    return operation(constant, List.of(), at, (none, site) -> constant);
  }

  public Term literal(Value value, SqlNode at) {
    return constant(new Constant.Literal(value), at);
  }

  Term outer(Constant.OuterRef column, SqlNode at) {
    return operation(
        column, List.of(), at, (none, site) -> column, Set.of(column.correlation()), false);
  }

  public Term cast(Term value, SqlType type, SqlNode at) {
    return value.type().equals(type)
        ? value
        : operation(
            type,
            List.of(value),
            at,
            (operands, site) -> Conversion.of(operands.get(0), type, site));
  }

  public Term condition(Term value, SqlNode at) {
    if (!Coercion.isImplicit(value.type(), SqlType.BOOLEAN)) {
      throw scope.error(
          at, TYPE_MISMATCH.error("A condition must be BOOLEAN, not %s.", value.type()));
    }
    return cast(value, SqlType.BOOLEAN, at);
  }

  public Term compare(Comparison.Test test, Term left, Term right, SqlNode at) {
    return operation(
        test,
        List.of(left, right),
        at,
        (both, site) -> Comparison.of(test, both.get(0), both.get(1), site));
  }

  public Term and(List<Term> terms, SqlNode at) {
    return terms.isEmpty()
        ? literal(Value.of(true), at)
        : junction(Junction.Connective.AND, terms, at);
  }

  public Term or(List<Term> terms, SqlNode at) {
    return junction(Junction.Connective.OR, terms, at);
  }

  private Term junction(Junction.Connective connective, List<Term> terms, SqlNode at) {
    List<Term> conditions = terms.stream().map(term -> condition(term, at)).toList();
    return conditions.size() == 1
        ? conditions.get(0)
        : operation(connective, conditions, at, (all, site) -> new Junction(connective, all));
  }

  public Term not(Term value, SqlNode at) {
    return operation(
        Meaning.Form.NOT, List.of(condition(value, at)), at, (one, site) -> new Not(one.get(0)));
  }

  public Term isNull(Term value, SqlNode at) {
    return operation(
        Meaning.Form.IS_NULL, List.of(value), at, (one, site) -> new IsNull(one.get(0)));
  }

  /** CASE, from conditions and results in turn, and then the result for all other rows. */
  public Term choice(List<Term> operands, SqlNode at) {
    List<Term> checked = new ArrayList<>(operands);
    for (int i = 0; i < operands.size() - 1; i += 2) {
      checked.set(i, condition(operands.get(i), at));
    }
    return operation(Meaning.Form.CASE, checked, at, Case::of);
  }

  public Term coalesce(List<Term> values, SqlNode at) {
    return operation(Meaning.Form.COALESCE, values, at, Coalesce::of);
  }

  public Term nullIf(Term value, Term other, SqlNode at) {
    Term equal = compare(Comparison.Test.EQUAL, value, other, at);
    return choice(List.of(equal, literal(Value.NULL, at), value), at);
  }

  /** A call of a function that is known to exist. */
  public Term call(String name, List<Term> arguments, SqlNode at) {
    ScalarFunction function = Functions.scalar(name).orElseThrow();
    ScalarCall call =
        scope
            .site(at)
            .guard(() -> function.bind(arguments.stream().map(Term::asArgument).toList()));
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
