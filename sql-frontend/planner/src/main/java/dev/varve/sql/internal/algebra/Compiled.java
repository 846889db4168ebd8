package dev.varve.sql.internal.algebra;

import com.google.common.collect.Sets;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Spool;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * An operator, with what decides how long its result holds.
 *
 * @param correlations those that it reads and does not fill itself
 * @param repeatable whether running it again would give the same rows
 */
public record Compiled(Operator operator, Set<Correlation> correlations, boolean repeatable) {
  /** An operator that depends on nothing but tables. */
  public static Compiled of(Operator operator) {
    return new Compiled(operator, Set.of(), true);
  }

  /** An operator that depends on whatever its parts do. */
  public static Compiled of(Operator operator, List<Compiled> parts) {
    Set<Correlation> correlations = new HashSet<>();
    parts.forEach(part -> correlations.addAll(part.correlations));
    return new Compiled(operator, correlations, parts.stream().allMatch(Compiled::repeatable));
  }

  /** This with another operator on top. */
  public Compiled then(UnaryOperator<Operator> step) {
    return new Compiled(step.apply(operator), correlations, repeatable);
  }

  /** This as the operator that fills a correlation. */
  public Compiled filling(Correlation correlation) {
    return new Compiled(
        operator, Set.copyOf(Sets.difference(correlations, Set.of(correlation))), repeatable);
  }

  /** This worked out once, however often it is read. */
  public Compiled shared(String name) {
    return then(input -> new Spool(name, input, correlations, repeatable));
  }
}
