package dev.varve.sql.internal.operator.join;

/** Which rows without a partner a join keeps. */
public enum JoinKind {
  INNER("Inner"),
  LEFT("Left"),
  RIGHT("Right"),
  FULL("Full"),
  /** Like a left join, with only the nearest partner under its one inequality. */
  ASOF("As-of");

  private final String label;

  JoinKind(String label) {
    this.label = label;
  }

  boolean keepsLeft() {
    return this == LEFT || this == FULL || this == ASOF;
  }

  boolean keepsRight() {
    return this == RIGHT || this == FULL;
  }

  @Override
  public String toString() {
    return label;
  }
}
