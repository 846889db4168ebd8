package dev.varve.sql.internal.operator.join;

/** Which rows without a partner a join keeps. */
public enum JoinKind {
  INNER("Inner"),
  LEFT("Left"),
  RIGHT("Right"),
  FULL("Full"),
  /** Like a left join, with only the nearest partner under its one inequality. */
  ASOF("As-of"),
  /** The left rows that have a partner, each once and without the partner's columns. */
  SEMI("Semi"),
  /** The left rows that have no partner. */
  ANTI("Anti");

  private final String label;

  JoinKind(String label) {
    this.label = label;
  }

  boolean keepsLeft() {
    return this == LEFT || this == FULL || this == ASOF || this == ANTI;
  }

  boolean givesLeftOnly() {
    return this == SEMI || this == ANTI;
  }

  boolean keepsRight() {
    return this == RIGHT || this == FULL;
  }

  @Override
  public String toString() {
    return label;
  }
}
