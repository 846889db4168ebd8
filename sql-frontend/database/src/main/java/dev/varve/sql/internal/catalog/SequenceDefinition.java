package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.statement.ObjectKind;

/**
 * A sequence.
 *
 * @param ordered whether it is declared ORDER. Its numbers come in order either way
 */
public record SequenceDefinition(Counter counter, boolean ordered) implements Definition {
  @Override
  public ObjectKind kind() {
    return ObjectKind.SEQUENCE;
  }

  @Override
  public SequenceDefinition cloned(Cloning cloning) {
    return new SequenceDefinition(cloning.counters().copyOf(counter), ordered);
  }
}
