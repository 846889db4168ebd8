package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.binder.restriction.CorrelationRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.OuterScope;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Subquery;
import dev.varve.sql.internal.operator.SubqueryUse;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;

/**
 * Resolves one subquery in an expression. It is planned apart, and called with the outer values.
 */
final class Subqueries {
  private final Scope scope;
  private final Terms terms;
  private final OuterScope enclosure;

  Subqueries(ExpressionBinder outer) {
    this.scope = outer.scope();
    this.terms = outer.terms();
    this.enclosure = outer.enclosure();
  }

  BoundExpression scalar(SqlNode query) {
    BoundTable table = resolve(query, 1);
    return call(
        new SubqueryUse.Scalar(table.types().get(0)),
        table.compile(scope.algebra()),
        List.of(),
        query);
  }

  BoundExpression exists(SqlNode query) {
    RelNode rows = resolve(query).toAlgebra(scope.algebra());
    Algebra.Existence existence = scope.algebra().compileExistence(rows, enclosure.correlation());
    return call(new SubqueryUse.Exists(existence.keys()), existence.subquery(), List.of(), query);
  }

  BoundExpression in(List<BoundExpression> operands, SqlNode query) {
    return compared(operands, query, type -> new SubqueryUse.In());
  }

  BoundExpression any(Comparison.Test test, BoundExpression operand, SqlNode query) {
    return compared(List.of(operand), query, type -> new SubqueryUse.Any(test, type));
  }

  private BoundExpression compared(
      List<BoundExpression> operands, SqlNode query, Function<SqlType, SubqueryUse> use) {
    BoundTable table = resolve(query, operands.size());
    SourceLocation site = scope.site(query);
    List<SqlType> types =
        site.guard(
            () ->
                Streams.zip(
                        operands.stream().map(BoundExpression::type),
                        table.types().stream(),
                        Coercion::comparisonType)
                    .toList());
    List<BoundExpression> converted =
        Streams.zip(
                operands.stream(),
                types.stream(),
                (operand, type) -> terms.cast(operand, type, query))
            .toList();
    return call(
        use.apply(types.get(0)), table.compileAs(types, scope.algebra(), site), converted, query);
  }

  private BoundTable resolve(SqlNode query) {
    scope.checkTrackable("a subquery outside FROM", query);
    BoundTable table = scope.within(enclosure).resolve(query);
    CorrelationRestrictions.check(query, enclosure.names());
    return table;
  }

  private BoundTable resolve(SqlNode query, int width) {
    BoundTable table = resolve(query);
    if (table.fields().size() != width) {
      throw scope.error(
          query,
          INVALID_QUERY.error(
              "This subquery must give %d column(s), not %d.", width, table.fields().size()));
    }
    return table;
  }

  private BoundExpression call(
      SubqueryUse use, Compiled compiled, List<BoundExpression> operands, SqlNode at) {
    Correlation correlation = enclosure.correlation();
    int count = enclosure.arguments().size();
    Operator plan = count == 0 ? compiled.shared("Once").operator() : compiled.operator();
    Set<Correlation> enclosing = compiled.filling(correlation).correlations();
    Map<String, Operator> subqueries = scope.planning().subqueries();
    String name = "Subquery " + (subqueries.size() + 1);
    subqueries.put(name, plan);
    return terms.operation(
        name,
        Stream.concat(enclosure.arguments().stream(), operands.stream()).toList(),
        at,
        (values, site) ->
            new Subquery(
                name,
                use,
                plan,
                correlation,
                values.subList(0, count),
                values.subList(count, values.size()),
                enclosing,
                site),
        enclosing,
        count > 0 && !compiled.repeatable());
  }
}
