package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_FUNCTION;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.binder.restriction.ArgumentRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.function.ScalarFunction;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.IntervalLiteral;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Resolves calls of functions by name. */
final class Calls {
  /** The functions that evaluate only the arguments they need, with how many they take. */
  private enum Conditional {
    COALESCE(2, Integer.MAX_VALUE),
    IFNULL(2, 2),
    NVL(2, 2),
    NVL2(3, 3),
    IFF(3, 3),
    NULLIF(2, 2),
    DECODE(3, Integer.MAX_VALUE),
    EQUAL_NULL(2, 2);

    private final int least;
    private final int most;

    Conditional(int least, int most) {
      this.least = least;
      this.most = most;
    }
  }

  private static final ImmutableMap<String, Conditional> CONDITIONALS =
      Maps.uniqueIndex(Arrays.asList(Conditional.values()), Conditional::name);

  private static final ImmutableSet<String> SPREAD_A_STAR =
      ImmutableSet.of(
          "ARRAY_CONSTRUCT",
          "ARRAY_CONSTRUCT_COMPACT",
          "COALESCE",
          "CONCAT",
          "CONCAT_WS",
          "COUNT",
          "GREATEST",
          "HASH",
          "HASH_AGG",
          "LEAST");
  private static final ImmutableSet<String> SPREAD_A_STAR_WITH_NAMES =
      ImmutableSet.of("OBJECT_CONSTRUCT", "OBJECT_CONSTRUCT_KEEP_NULL");

  private final ExpressionBinder expressions;
  private final Scope scope;
  private final Terms terms;

  Calls(ExpressionBinder expressions) {
    this.expressions = expressions;
    this.scope = expressions.scope();
    this.terms = expressions.terms();
  }

  BoundExpression resolve(FunctionCall call) {
    checkBuiltIn(call);
    String name = call.name();
    Conditional conditional = CONDITIONALS.get(name);
    Optional<ScalarFunction> function =
        conditional == null ? Functions.scalar(name) : Optional.empty();
    if (conditional == null && function.isEmpty()) {
      return new Aggregates(expressions).grouped(call);
    }
    if (!call.modifiers().equals(FunctionCall.Modifiers.NONE)) {
      throw scope.error(
          call, INVALID_QUERY.error("%s takes no DISTINCT, IGNORE NULLS or WITHIN GROUP.", name));
    }
    QualifiedName owner = scope.owner();
    int part = List.of("CURRENT_DATABASE", "CURRENT_SCHEMA").indexOf(name);
    if (owner != null && part >= 0 && call.arguments().isEmpty()) {
      // Inside a view or a policy, these give the location of the view or the protected table.
      return terms.literal(Value.of(SqlType.VARCHAR, owner.parts().get(part)), call);
    }
    if (conditional != null) {
      return conditional(conditional, arguments(call, index -> false), call);
    }
    BoundExpression shifted = intervalArithmetic(call);
    return shifted != null
        ? shifted
        : terms.call(name, arguments(call, function.get()::takesDatePart), call);
  }

  void checkBuiltIn(FunctionCall call) {
    if (call.qualifiedName().parts().size() > 1) {
      throw scope.error(
          call,
          call.qualifiedName().parts().get(0).equals("SNOWFLAKE")
              ? NOT_SUPPORTED.error("The function %s is not supported.", call.qualifiedName())
              : UNKNOWN_FUNCTION.error("Unknown function %s.", call.qualifiedName()));
    }
    if (!call.namedArguments().isEmpty() && Functions.existsInSnowflake(call.name())) {
      throw scope.error(
          call, NOT_SUPPORTED.error("Named arguments are not supported in %s.", call.name()));
    }
  }

  /** The error for a name that is no function of the kind needed. */
  SqlError unknown(FunctionCall call) {
    String name = call.name();
    if (WindowBinder.NAMES.contains(name)) {
      return scope.error(
          call, INVALID_QUERY.error("The window function %s needs an OVER clause.", name));
    }
    if (CONDITIONALS.containsKey(name) || Functions.scalar(name).isPresent()) {
      return scope.error(
          call, INVALID_QUERY.error("%s is not a window function: remove OVER.", name));
    }
    if (Functions.existsInSnowflake(name)) {
      return scope.error(call, NOT_SUPPORTED.error("The function %s is not supported.", name));
    }
    Set<String> known =
        Sets.union(Functions.names(), Sets.union(CONDITIONALS.keySet(), WindowBinder.NAMES));
    return scope.error(
        call,
        UNKNOWN_FUNCTION.error(
            "Unknown function %s.%s", name, Suggestions.didYouMean(name, known)));
  }

  /** The arguments, with a star spread out and with a bare date part as text. */
  List<BoundExpression> arguments(FunctionCall call, IntPredicate isDatePart) {
    List<BoundExpression> arguments = new ArrayList<>();
    boolean withNames = SPREAD_A_STAR_WITH_NAMES.contains(call.name());
    boolean isOperator = !Character.isLetter(call.name().charAt(0));
    for (SqlNode argument : call.arguments()) {
      if (argument instanceof Star star && (withNames || SPREAD_A_STAR.contains(call.name()))) {
        for (FromColumns.Attribute column : Stars.expand(star, expressions)) {
          if (withNames) {
            arguments.add(terms.literal(Value.of(column.name()), star));
          }
          arguments.add(column.term());
        }
      } else if (argument instanceof SqlIdentifier word
          && word.isSimple()
          && isDatePart.test(arguments.size())) {
        arguments.add(terms.literal(Value.of(word.getSimple()), word));
      } else {
        arguments.add(isOperator ? expressions.resolve(argument) : expressions.argument(argument));
      }
    }
    ArgumentRestrictions.check(call, arguments, scope);
    return arguments;
  }

  private @Nullable BoundExpression intervalArithmetic(FunctionCall call) {
    boolean plus = call.name().equals("+");
    if (!plus && !call.name().equals("-")) {
      return null;
    }
    List<SqlNode> operands =
        plus && call.arguments().get(0) instanceof IntervalLiteral
            ? Lists.reverse(call.arguments())
            : call.arguments();
    if (!(operands.get(1) instanceof IntervalLiteral interval)) {
      return null;
    }
    return terms.call(
        plus ? "PLUS_INTERVAL" : "MINUS_INTERVAL",
        List.of(expressions.resolve(operands.get(0)), expressions.argument(interval.text())),
        call);
  }

  private BoundExpression conditional(
      Conditional function, List<BoundExpression> arguments, SqlNode at) {
    if (arguments.size() < function.least || arguments.size() > function.most) {
      throw scope.error(
          at,
          INVALID_QUERY.error(
              "%s takes %s%d arguments, not %d.",
              function,
              function.least < function.most ? "at least " : "",
              function.least,
              arguments.size()));
    }
    BoundExpression first = arguments.get(0);
    BoundExpression second = arguments.get(1);
    return switch (function) {
      case COALESCE, IFNULL, NVL -> terms.coalesce(arguments, at);
      case NVL2 -> terms.choice(List.of(terms.isNull(first, at), arguments.get(2), second), at);
      case IFF -> terms.choice(arguments, at);
      case NULLIF -> terms.nullIf(first, second, at);
      case EQUAL_NULL -> terms.compare(Comparison.Test.SAME, first, second, at);
      case DECODE ->
          terms.sharing(
              first, at, value -> decode(value, arguments.subList(1, arguments.size()), at));
    };
  }

  private BoundExpression decode(BoundExpression value, List<BoundExpression> choices, SqlNode at) {
    List<BoundExpression> operands = new ArrayList<>(choices);
    if (operands.size() % 2 == 0) {
      operands.add(terms.literal(Value.NULL, at));
    }
    for (int i = 0; i < operands.size() - 1; i += 2) {
      operands.set(i, terms.compare(Comparison.Test.SAME, value, operands.get(i), at));
    }
    return terms.choice(operands, at);
  }
}
