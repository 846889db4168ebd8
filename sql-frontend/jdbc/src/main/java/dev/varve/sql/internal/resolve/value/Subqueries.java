package dev.varve.sql.internal.resolve.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import com.google.common.collect.Streams;
import dev.varve.sql.internal.algebra.Algebra;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Site;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Subquery;
import dev.varve.sql.internal.operator.SubqueryUse;
import dev.varve.sql.internal.resolve.scope.Enclosure;
import dev.varve.sql.internal.resolve.scope.Scope;
import dev.varve.sql.internal.resolve.scope.Table;
import dev.varve.sql.internal.resolve.scope.Term;
import dev.varve.sql.internal.resolve.scope.Terms;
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
  private final Enclosure enclosure;

  Subqueries(Expressions outer) {
    this.scope = outer.scope();
    this.terms = outer.terms();
    this.enclosure = outer.enclosure();
  }

  Term scalar(SqlNode query) {
    Table table = resolve(query, 1);
    return call(
        new SubqueryUse.Scalar(table.types().get(0)),
        table.compile(scope.algebra()),
        List.of(),
        query);
  }

  Term exists(SqlNode query) {
    RelNode rows = resolve(query).toAlgebra(scope.algebra());
    Algebra.Existence existence = scope.algebra().compileExistence(rows, enclosure.correlation());
    return call(new SubqueryUse.Exists(existence.keys()), existence.subquery(), List.of(), query);
  }

  Term in(List<Term> operands, SqlNode query) {
    return compared(operands, query, type -> new SubqueryUse.In());
  }

  Term any(Comparison.Test test, Term operand, SqlNode query) {
    return compared(List.of(operand), query, type -> new SubqueryUse.Any(test, type));
  }

  private Term compared(List<Term> operands, SqlNode query, Function<SqlType, SubqueryUse> use) {
    Table table = resolve(query, operands.size());
    Site site = scope.site(query);
    List<SqlType> types =
        site.guard(
            () ->
                Streams.zip(
                        operands.stream().map(Term::type),
                        table.types().stream(),
                        Coercion::comparisonType)
                    .toList());
    List<Term> converted =
        Streams.zip(
                operands.stream(),
                types.stream(),
                (operand, type) -> terms.cast(operand, type, query))
            .toList();
    return call(
        use.apply(types.get(0)), table.compileAs(types, scope.algebra(), site), converted, query);
  }

  private Table resolve(SqlNode query) {
    scope.checkTrackable("a subquery outside FROM", query);
    return scope.within(enclosure).resolve(query);
  }

  private Table resolve(SqlNode query, int width) {
    Table table = resolve(query);
    if (table.fields().size() != width) {
      throw scope.error(
          query,
          INVALID_QUERY.error(
              "This subquery must give %d column(s), not %d.", width, table.fields().size()));
    }
    return table;
  }

  private Term call(SubqueryUse use, Compiled compiled, List<Term> operands, SqlNode at) {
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
