package dev.varve.sql.internal.optimizer;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.LogicalViewChanges;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;

/**
 * Optimizes the plans of one statement. Calcite's rules move filters down. Then one pass turns
 * subqueries into semi and anti joins, finds as-of joins, avoids products, and derives the changes
 * of views.
 */
public final class Optimizer {
  private final Runnable checkInterrupted;

  /** Whether changes will be derived from the plans, which cannot be done for an as-of join. */
  private final boolean forChanges;

  private final Map<LogicalShared, RelNode> shared = new HashMap<>();

  /** {@code checkInterrupted} throws if the statement was cancelled or is out of time. */
  public Optimizer(Runnable checkInterrupted) {
    this(checkInterrupted, false);
  }

  private Optimizer(Runnable checkInterrupted, boolean forChanges) {
    this.forChanges = forChanges;
    this.checkInterrupted = checkInterrupted;
  }

  /** The plan with its CTEs and views optimized. A subquery that stays a call is left as it is. */
  public RelNode optimize(RelNode plan) {
    return rewrite(JoinRuns.gather(Rules.pushFilters(plan, checkInterrupted)));
  }

  private RelNode rewrite(RelNode node) {
    checkInterrupted.run();
    if (node instanceof LogicalShared original) {
      if (!shared.containsKey(original)) {
        shared.put(original, new LogicalShared(original.name, optimize(original.definition)));
      }
      return requireNonNull(shared.get(original));
    }
    if (node instanceof LogicalViewChanges changes) {
      return ChangeRewrite.records(
          changes, new Optimizer(checkInterrupted, true).optimize(changes.view));
    }
    if (JoinOrder.isMovable(node)) {
      return JoinOrder.withoutNeedlessProducts(node, this::rewrite);
    }
    RelNode rewritten = Algebra.mapInputs(node, this::rewrite);
    if (rewritten instanceof LogicalAggregate aggregate && !forChanges) {
      return NearestPartners.rewrite(aggregate);
    }
    return rewritten instanceof LogicalFilter filter
        ? SemiJoins.rewrite(filter, this::optimize)
        : rewritten;
  }
}
