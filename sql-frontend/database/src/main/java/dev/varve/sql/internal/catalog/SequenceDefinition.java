package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.statement.ObjectKind;

/** A sequence. */
public record SequenceDefinition(Counter counter) implements Definition {
  @Override
  public ObjectKind kind() {
    return ObjectKind.SEQUENCE;
  }

  @Override
  public SequenceDefinition cloned(Cloning cloning) {
    return new SequenceDefinition(cloning.counters().copyOf(counter));
  }
}
