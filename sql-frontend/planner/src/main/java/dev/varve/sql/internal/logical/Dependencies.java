package dev.varve.sql.internal.logical;

import com.google.common.collect.Sets;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Constant;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the rows of a plan depend on besides the tables.
 *
 * @param correlations those that it reads and does not fill itself
 * @param repeatable whether running it again would give the same rows
 */
public record Dependencies(Set<Correlation> correlations, boolean repeatable) {
  public static final Dependencies NONE = new Dependencies(Set.of(), true);

  public static Dependencies of(RelNode node) {
    if (node instanceof LogicalShared shared) {
      return shared.dependencies();
    } else if (node instanceof LogicalViewChanges changes) {
      return of(changes.view);
    } else if (node instanceof LogicalRecursion.PreviousStep step) {
      return on(step.correlation);
    }
    Dependencies all = ofAll(Algebra.expressionsOf(node));
    for (RelNode input : node.getInputs()) {
      all = all.plus(of(input));
    }
    if (node instanceof LogicalLateralJoin join) {
      return all.filling(join.correlation);
    }
    return node instanceof LogicalRecursion recursion ? all.filling(recursion.previous) : all;
  }

  public static Dependencies ofAll(List<RexNode> expressions) {
    Dependencies all = NONE;
    for (RexNode node : expressions) {
      all = all.plus(of(Operations.of(node))).plus(ofAll(Operations.operandsOf(node)));
    }
    return all;
  }

  /** Those of an operation, apart from its operands. */
  public static Dependencies of(@Nullable Operation operation) {
    if (operation instanceof Operation.Query query) {
      return new Dependencies(query.dependencies().correlations, !Operations.isVolatile(query));
    } else if (operation instanceof Operation.Scalar scalar
        && scalar.form() instanceof Constant.OuterRef outer) {
      return on(outer.correlation());
    }
    return Operations.isVolatile(operation) ? new Dependencies(Set.of(), false) : NONE;
  }

  public static Dependencies on(Correlation correlation) {
    return new Dependencies(Set.of(correlation), true);
  }

  public boolean isNone() {
    return repeatable && correlations.isEmpty();
  }

  public Dependencies plus(Dependencies other) {
    return other.isNone()
        ? this
        : new Dependencies(
            Sets.union(correlations, other.correlations).immutableCopy(),
            repeatable && other.repeatable);
  }

  /** Those that remain for the node that fills a correlation. */
  public Dependencies filling(Correlation correlation) {
    return new Dependencies(
        Sets.difference(correlations, Set.of(correlation)).immutableCopy(), repeatable);
  }
}
