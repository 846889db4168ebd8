package dev.varve.sql.internal.binder.from;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundNode;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.syntax.query.TableSample;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Resolves SAMPLE, as a filter on a random number or as the first rows in a random order. */
final class Sampling {
  private static final int MAX_ROWS = 1_000_000;

  private final TableSample sample;
  private final Scope scope;
  private final Terms terms;

  Sampling(TableSample sample, Scope scope) {
    this.sample = sample;
    this.scope = scope;
    this.terms = new Terms(scope);
  }

  From draw(From all) {
    return new From(sample.countsRows() ? count(all.rows()) : share(all), all.columns());
  }

  private RelNode count(RelNode rows) {
    BoundExpression count = number(sample.size(), "number of rows", MAX_ROWS, SqlType.INTEGER);
    int width = Algebra.width(rows);
    List<RexNode> values = new ArrayList<>(Algebra.columns(rows));
    values.add(terms.call("RANDOM", List.of(), sample).node());
    RelNode shuffled =
        Algebra.sort(Algebra.project(rows, values), Map.of(width, Direction.ASC_NULLS_LAST));
    RelNode first =
        new LogicalLimit(
            shuffled, count.node(), Operations.literal(Value.NULL), scope.site(sample));
    return Algebra.project(first, Algebra.columns(first, 0, width));
  }

  private RelNode share(From all) {
    BoundExpression percentage = number(sample.size(), "percentage", 100, SqlType.FLOAT);
    List<BoundExpression> range =
        List.of(
            terms.literal(Value.of(0.0), sample),
            terms.literal(Value.of(100.0), sample),
            dice(all));
    BoundExpression kept =
        terms.compare(
            Comparison.Test.LESS, terms.call("UNIFORM", range, sample), percentage, sample);
    return Algebra.filter(
        all.rows(),
        BoundExpression.nodes(
            new ExpressionBinder(scope, all.columns())
                .rowConditions(new BoundNode(kept, sample), "SAMPLE")));
  }

  /** With a seed, the choice depends only on a row's values, and not on the rest of the query. */
  private BoundExpression dice(From all) {
    SqlNode seed = sample.seed();
    if (seed == null) {
      return terms.call("RANDOM", List.of(), sample);
    }
    if (!(all.rows() instanceof LogicalScan)) {
      throw scope.error(
          seed, INVALID_QUERY.error("Only a table can be sampled with a seed. Remove the seed."));
    }
    List<BoundExpression> hashed = new ArrayList<>();
    hashed.add(number(seed, "seed", Integer.MAX_VALUE, SqlType.INTEGER));
    all.columns().unqualified().forEach(column -> hashed.add(column.term()));
    return terms.call("HASH", hashed, seed);
  }

  private BoundExpression number(SqlNode node, String meaning, int most, SqlType type) {
    BoundExpression term = ExpressionBinder.constants(scope).rowValue(node, "SAMPLE");
    Object value = scope.planning().evaluate(terms.cast(term, SqlType.FLOAT, node)).value();
    boolean whole = type.equals(SqlType.INTEGER);
    if (value instanceof Double given
        && !(given >= 0 && given <= most && (!whole || given % 1 == 0))) {
      throw scope.error(
          node,
          INVALID_ARGUMENT.error(
              "The %s of SAMPLE must be %sfrom 0 to %,d.",
              meaning, whole ? "whole, and " : "", most));
    }
    return terms.cast(term, type, node);
  }
}
