package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Resolves a call of a function that a user defined. */
public final class UserCalls {
  /** In SQL, a function ignores the length, precision and scale declared for these. */
  private static final ImmutableSet<SqlType.Kind> UNCHECKED =
      Sets.immutableEnumSet(SqlType.Kind.NUMBER, SqlType.Kind.VARCHAR);

  private final UserFunction function;
  private final SqlNode call;
  private final Scope outside;
  private final Scope inside;

  /** By parameter, in their order. */
  private final Map<String, BoundExpression> arguments = new LinkedHashMap<>();

  private UserCalls(
      UserFunction function,
      List<BoundExpression> positional,
      Map<String, BoundExpression> named,
      SqlNode call,
      Scope scope) {
    this.function = function;
    this.call = call;
    this.outside = scope;
    this.inside = scope.inside(function, Positions.of(call));
    // It may be replaced, so a result does not follow from the rows alone.
    scope.planning().noteCall(Volatility.STABLE);

    List<Field> parameters = function.parameters();
    int required = parameters.size() - function.defaults().size();
    for (int i = 0; i < parameters.size(); i++) {
      Field parameter = parameters.get(i);
      BoundExpression given =
          i < positional.size() ? positional.get(i) : named.get(parameter.name());
      if (given == null) {
        given =
            ExpressionBinder.constants(inside)
                .rowValue(function.defaults().get(i - required), "a default");
      }
      arguments.put(parameter.name(), converted(given, parameter.type()));
    }
  }

  /** The call, or null if no user defined a function of its name. */
  public static @Nullable UserCalls find(FunctionCall call, ExpressionBinder expressions) {
    Scope scope = expressions.scope();
    QualifiedName name = call.qualifiedName();
    if (name.parts().size() == 1 && isBuiltIn(name.last())) {
      return null;
    }
    SourceLocation site = scope.site(call);
    Optional<UserFunction.Overloads> overloads =
        site.guard(() -> scope.catalog().functions(name, scope.home()));
    if (overloads.isEmpty()) {
      return null;
    }
    if (!call.modifiers().equals(FunctionCall.Modifiers.NONE)) {
      throw site.locate(
          INVALID_QUERY.error("%s takes no DISTINCT, IGNORE NULLS or WITHIN GROUP.", name));
    }
    List<BoundExpression> positional =
        call.arguments().stream().map(expressions::argument).toList();
    Map<String, BoundExpression> named =
        new LinkedHashMap<>(Maps.transformValues(call.namedArguments(), expressions::argument));
    UserFunction function =
        site.guard(
            () ->
                overloads
                    .get()
                    .choose(
                        Lists.transform(positional, BoundExpression::type),
                        Maps.transformValues(named, BoundExpression::type)));
    return new UserCalls(function, positional, named, call, scope);
  }

  /** Throws if a function's defaults or body cannot be bound. {@code at} is where it is defined. */
  public static void check(UserFunction function, SqlNode at, Scope scope) {
    Terms terms = new Terms(scope);
    List<BoundExpression> unknown = new ArrayList<>();
    for (Field parameter : function.parameters()) {
      unknown.add(terms.constant(new Constant.Parameter(unknown.size(), parameter.type()), at));
    }
    int required = unknown.size() - function.defaults().size();
    UserCalls withDefaults =
        new UserCalls(function, unknown.subList(0, required), Map.of(), at, scope);
    if (function.body() instanceof UserFunction.Inlined body) {
      if (function.returnsTable()) {
        withDefaults.table();
      } else {
        ExpressionBinder.constants(withDefaults.inside)
            .checkRowValue(withDefaults.value(), body.node(), "a function's body");
      }
    }
  }

  private static boolean isBuiltIn(String name) {
    return Functions.scalar(name).isPresent() || Functions.existsInSnowflake(name);
  }

  @CanIgnoreReturnValue
  public BoundTable table() {
    if (!function.returnsTable() || !(function.body() instanceof UserFunction.Inlined body)) {
      throw outside.error(
          call,
          INVALID_QUERY.error("%s returns no table. Call it in an expression.", function.name()));
    }
    if (!arguments.values().stream().allMatch(argument -> argument.expression().isConstant())) {
      throw outside.error(
          call,
          NOT_SUPPORTED.error(
              "Such an argument of a table function is not supported. Compute it in a subquery to the left."));
    }
    if (!body.node().isA(SqlKind.QUERY)) {
      throw inside.error(
          body.node(), INVALID_DEFINITION.error("A table function's body must be a query."));
    }
    BoundTable rows = inside.within(bodyBinder(arguments).enclosure()).resolve(body.node());
    List<Field> declared = function.results();
    if (rows.fields().size() != declared.size()) {
      throw inside.error(
          body.node(),
          INVALID_DEFINITION.error(
              "RETURNS TABLE declares %d column(s), but the query gives %d.",
              declared.size(), rows.fields().size()));
    }
    List<Field> fields = new ArrayList<>();
    for (Field column : declared) {
      SqlType given = rows.types().get(fields.size());
      fields.add(new Field(column.name(), typeFor(given, column.type())));
    }
    return new BoundTable(
        rows.castTo(Lists.transform(fields, Field::type), new Terms(outside), call), fields);
  }

  BoundExpression value() {
    if (function.returnsTable()) {
      throw outside.error(
          call,
          INVALID_QUERY.error(
              "%s returns a table. Write FROM TABLE(%s(...)).",
              function.name(), function.name().last()));
    }
    SqlType declared = function.results().get(0).type();
    List<BoundExpression> values = List.copyOf(arguments.values());
    if (function.body() instanceof UserFunction.Foreign code) {
      outside.planning().noteCall(code.volatility());
      return new Terms(outside)
          .operation(
              function,
              values,
              call,
              (operands, site) -> new ForeignCall(function, code, operands, site),
              code.volatility() == Volatility.VOLATILE);
    }
    SqlNode body = ((UserFunction.Inlined) function.body()).node();
    BoundExpression result =
        converted(
            new Terms(outside).naming(arguments, call, locals -> bodyBinder(locals).resolve(body)),
            declared);
    return result.shownAs(
        function.name().last() + "(" + Expression.list(BoundExpression.expressions(values)) + ")");
  }

  private ExpressionBinder bodyBinder(Map<String, BoundExpression> locals) {
    return ExpressionBinder.constants(inside).withLocals(locals);
  }

  private BoundExpression converted(BoundExpression value, SqlType declared) {
    return new Terms(outside).cast(value, typeFor(value.type(), declared), call);
  }

  /** The type that a value takes where the function declares one. */
  private SqlType typeFor(SqlType given, SqlType declared) {
    if (!Coercion.isImplicit(given, declared)) {
      throw outside.error(
          call,
          TYPE_MISMATCH.error(
              "%s declares %s where it gives %s. Add a cast.", function.name(), declared, given));
    }
    if (function.body() instanceof UserFunction.Foreign || !UNCHECKED.contains(declared.kind())) {
      return declared;
    }
    return given.kind() == declared.kind() ? given : declared.widened();
  }

  private record ForeignCall(
      UserFunction function,
      UserFunction.Foreign code,
      List<Expression> arguments,
      SourceLocation site)
      implements Expression {
    @Override
    public SqlType type() {
      return function.results().get(0).type();
    }

    @Override
    public Column evaluate(RowBatch input, Execution run) {
      RowBatch rows = RowBatch.of(input.size(), Expression.evaluateAll(arguments, input, run));
      return rows.isEmpty()
          ? Column.nulls(0)
          : site.guard(() -> code.evaluate(rows, run.environment()));
    }

    @Override
    public String toString() {
      return function.name().last() + "(" + Expression.list(arguments) + ")";
    }
  }
}
