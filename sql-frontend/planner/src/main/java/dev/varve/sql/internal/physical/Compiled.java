package dev.varve.sql.internal.physical;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Spool;
import java.util.function.UnaryOperator;

/** An operator, and what its rows depend on besides the tables. */
record Compiled(Operator operator, Dependencies dependencies) {
  /** This with another operator on top, which evaluates nothing that adds a dependency. */
  Compiled then(UnaryOperator<Operator> step) {
    return new Compiled(step.apply(operator), dependencies);
  }

  /** This as the operator that fills a correlation. */
  Compiled filling(Correlation correlation) {
    return new Compiled(operator, dependencies.filling(correlation));
  }

  /** This worked out once, however often it is read. */
  Compiled spooled(String name) {
    return then(
        input -> new Spool(name, input, dependencies.correlations(), dependencies.repeatable()));
  }
}
