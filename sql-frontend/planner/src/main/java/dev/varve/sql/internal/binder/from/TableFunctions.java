package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.binder.value.UserCalls;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.LogicalFunctionScan;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.Splitting;
import dev.varve.sql.internal.type.variant.Flatten;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/**
 * Resolves table functions. Those here may read the row to their left; the session has the rest.
 */
final class TableFunctions {
  private static final int MAX_GENERATED_ROWS = 100_000_000;
  private static final Field SEQ = new Field("SEQ", SqlType.INTEGER);
  private static final Field INDEX = new Field("INDEX", SqlType.INTEGER);

  /**
   * A parameter.
   *
   * @param fallback null if it must be given
   */
  private record Parameter(String name, SqlType type, @Nullable Object fallback) {}

  /** Gives the cells of each row, apart from any SEQ, from the Java values of the arguments. */
  private interface Body {
    List<List<@Nullable Object>> rows(List<@Nullable Object> arguments);
  }

  private final FunctionCall call;
  private final Scope scope;

  private TableFunctions(FunctionCall call, Scope scope) {
    this.call = call;
    this.scope = scope;
  }

  static BoundTable resolve(FunctionCall call, Scope scope) {
    TableFunctions function = new TableFunctions(call, scope);
    return switch (call.qualifiedName().toString()) {
      case "FLATTEN" -> function.flatten();
      case "SPLIT_TO_TABLE" -> function.split(null, Splitting::parts);
      case "STRTOK_SPLIT_TO_TABLE" -> function.split(" ", Splitting::tokens);
      case "GENERATOR" -> function.generator();
      case "GETNEXTVAL" ->
          throw scope.error(
              call,
              NOT_SUPPORTED.error("GETNEXTVAL is not supported. Select NEXTVAL in a subquery."));
      default -> {
        UserCalls defined = UserCalls.find(call, ExpressionBinder.constants(scope));
        yield defined == null ? function.ofSession() : defined.table();
      }
    };
  }

  private BoundTable flatten() {
    return numbered(
        List.of(
            new Parameter("INPUT", SqlType.VARIANT, null),
            new Parameter("PATH", SqlType.VARCHAR, ""),
            new Parameter("OUTER", SqlType.BOOLEAN, false),
            new Parameter("RECURSIVE", SqlType.BOOLEAN, false),
            new Parameter("MODE", SqlType.VARCHAR, "BOTH")),
        List.of(
            SEQ,
            new Field("KEY", SqlType.VARCHAR),
            new Field("PATH", SqlType.VARCHAR),
            INDEX,
            new Field("VALUE", SqlType.VARIANT),
            new Field("THIS", SqlType.VARIANT)),
        arguments -> {
          if (arguments.subList(1, arguments.size()).contains(null)) {
            throw INVALID_ARGUMENT.error("Only the INPUT of FLATTEN can be NULL.");
          }
          Flatten flatten =
              new Flatten(
                  (String) arguments.get(1),
                  (Boolean) arguments.get(2),
                  (Boolean) arguments.get(3),
                  Flatten.Mode.named((String) arguments.get(4)));
          return Lists.transform(
              flatten.entries((Variant) arguments.get(0)),
              entry ->
                  Arrays.asList(
                      entry.key(), entry.path(), entry.index(), entry.value(), entry.container()));
        });
  }

  private BoundTable split(
      @Nullable String delimiter, BiFunction<String, String, List<String>> splitter) {
    return numbered(
        List.of(
            new Parameter("STRING", SqlType.VARCHAR, null),
            new Parameter("DELIMITER", SqlType.VARCHAR, delimiter)),
        List.of(SEQ, INDEX, new Field("VALUE", SqlType.VARCHAR)),
        arguments ->
            arguments.get(0) instanceof String text && arguments.get(1) instanceof String by
                ? Streams.mapWithIndex(
                        splitter.apply(text, by).stream(),
                        (part, i) -> List.<Object>of(i + 1, part))
                    .toList()
                : List.of());
  }

  /** A function whose first column counts its calls. */
  private BoundTable numbered(List<Parameter> parameters, List<Field> fields, Body body) {
    SourceLocation site = scope.site(call);
    return scan(
        fields,
        arguments(parameters),
        1,
        (arguments, run) -> {
          List<@Nullable Object> values =
              arguments.stream().map(value -> value.type().value(value.cell(run))).toList();
          RowBatch cells = RowBatch.ofCells(fields.size() - 1, site.guard(() -> body.rows(values)));
          long number =
              run.root().state(arguments, AtomicLong.class, AtomicLong::new).incrementAndGet();
          return RowBatch.of(cells.size(), Column.repeat(number, cells.size())).beside(cells);
        });
  }

  private BoundTable scan(
      List<Field> fields,
      List<BoundExpression> arguments,
      long estimate,
      LogicalFunctionScan.Body body) {
    List<RexNode> nodes = BoundExpression.nodes(arguments);
    return new BoundTable(
        new LogicalFunctionScan(scope.cluster(), fields, call.name(), nodes, estimate, body),
        fields);
  }

  private BoundTable generator() {
    if (call.namedArguments().containsKey("TIMELIMIT")) {
      throw scope.error(
          call, NOT_SUPPORTED.error("GENERATOR's TIMELIMIT is not supported. Use ROWCOUNT."));
    }
    SourceLocation site = scope.site(call);
    return scan(
        List.of(FromItem.FILLER),
        arguments(List.of(new Parameter("ROWCOUNT", SqlType.INTEGER, 0))),
        call.namedArguments().get("ROWCOUNT") instanceof SqlNumericLiteral count
            ? count.getValueAs(BigDecimal.class).intValue()
            : 1,
        (arguments, run) -> {
          if (arguments.get(0).cell(run) instanceof Long size
              && size >= 0
              && size <= MAX_GENERATED_ROWS) {
            return RowBatch.of(size.intValue(), Column.nulls(size.intValue()));
          }
          throw site.locate(
              INVALID_ARGUMENT.error("ROWCOUNT must be from 0 to %,d.", MAX_GENERATED_ROWS));
        });
  }

  /** An argument of the right type for each parameter, given by place, by name or not at all. */
  private List<BoundExpression> arguments(List<Parameter> parameters) {
    List<String> names = Lists.transform(parameters, Parameter::name);
    Map<String, SqlNode> given = new HashMap<>(call.namedArguments());
    Streams.forEachPair(names.stream(), call.arguments().stream(), given::put);
    if (!names.containsAll(given.keySet())
        || given.size() != call.arguments().size() + call.namedArguments().size()) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "%s takes %s, each at most once.", call.name(), String.join(", ", names)));
    }
    ExpressionBinder expressions = ExpressionBinder.constants(scope);
    List<BoundExpression> arguments = new ArrayList<>();
    for (Parameter parameter : parameters) {
      SqlNode node = given.get(parameter.name());
      if (node == null && parameter.fallback() == null) {
        throw scope.error(
            call, INVALID_QUERY.error("%s needs its argument %s.", call.name(), parameter.name()));
      }
      BoundExpression value =
          node == null
              ? expressions.terms().literal(Value.of(parameter.fallback()), call)
              : expressions.rowValue(node, call.name());
      if (!Coercion.isImplicit(value.type(), parameter.type())) {
        throw scope.error(
            call,
            TYPE_MISMATCH.error(
                "The %s of %s must be %s, not %s.",
                parameter.name(), call.name(), parameter.type().kind(), value.type()));
      }
      arguments.add(expressions.terms().cast(value, parameter.type(), call));
    }
    return arguments;
  }

  private BoundTable ofSession() {

    List<Value> positional = call.arguments().stream().map(this::evaluate).toList();
    Map<String, Value> named =
        new LinkedHashMap<>(Maps.transformValues(call.namedArguments(), this::evaluate));
    CatalogReader.FunctionTable table =
        scope
            .site(call)
            .guard(() -> scope.catalog().tableFunction(call.qualifiedName(), positional, named));
    scope.planning().noteCall(Volatility.STABLE);
    return scan(table.fields(), List.of(), table.rows().size(), (none, run) -> table.rows());
  }

  private Value evaluate(SqlNode argument) {
    BoundExpression term = ExpressionBinder.constants(scope).rowValue(argument, call.name());
    if (term.has(BoundExpression.Trait.OUTER)) {
      throw scope.error(
          argument, NOT_SUPPORTED.error("The arguments of %s must be constant.", call.name()));
    }
    return scope.planning().evaluate(term);
  }
}
