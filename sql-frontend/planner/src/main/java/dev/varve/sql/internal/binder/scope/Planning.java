package dev.varve.sql.internal.binder.scope;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** The state of binding one statement, shared by all its queries. */
public final class Planning {
  private final CatalogReader catalog;
  private final Function<RexNode, Value> evaluator;
  private final BiFunction<SqlNode, Scope, BoundTable> queries;
  private final Supplier<RelOptCluster> cluster = Suppliers.memoize(Algebra::newCluster);
  private final Set<Relation> relations = new LinkedHashSet<>();
  private final Map<QualifiedName, BoundTable> views = new HashMap<>();
  private Volatility volatility = Volatility.IMMUTABLE;
  private final List<Correlation> frames = new ArrayList<>();
  private int openFrames;
  private int subqueries;

  /** For a statement whose queries, at any depth, are resolved by {@code queries}. */
  public Planning(
      CatalogReader catalog,
      Function<RexNode, Value> evaluator,
      BiFunction<SqlNode, Scope, BoundTable> queries) {
    this.catalog = catalog;
    this.evaluator = evaluator;
    this.queries = queries;
  }

  public CatalogReader catalog() {
    return catalog;
  }

  /** The value of a constant, for a plan whose shape depends on it. Such a plan is not cached. */
  public Value evaluate(BoundExpression constant) {
    return evaluator.apply(constant.node());
  }

  BoundTable resolve(SqlNode query, Scope scope) {
    return queries.apply(query, scope);
  }

  RelOptCluster cluster() {
    return cluster.get();
  }

  /** Every table, view and stream that is named. */
  public Set<Relation> relations() {
    return relations;
  }

  /** The views that have been expanded in their present state, so that each is expanded once. */
  public Map<QualifiedName, BoundTable> views() {
    return views;
  }

  /** The volatility of the most volatile function called. */
  public Volatility volatility() {
    return volatility;
  }

  public void noteCall(Volatility called) {
    volatility = Comparators.max(volatility, called);
  }

  /**
   * Binds an expression that has locals. Frames at one depth are equal, and so an expression that
   * is written twice, as in GROUP BY, is too.
   */
  public BoundExpression inFrame(Function<Correlation, BoundExpression> bind) {
    if (openFrames == frames.size()) {
      frames.add(new Correlation());
    }
    try {
      return bind.apply(frames.get(openFrames++));
    } finally {
      openFrames--;
    }
  }

  /** The name under which EXPLAIN shows the next subquery. */
  public String nextSubqueryName() {
    return "Subquery " + ++subqueries;
  }
}
