package dev.varve.sql.internal.error;

/** A place in SQL text. Lines and columns count from 1. */
public record Position(int line, int column) {
  /** The first character. */
  public static final Position START = new Position(1, 1);

  /** This place in a larger text, in which the text that it counts in starts at {@code origin}. */
  public Position within(Position origin) {
    return new Position(origin.line + line - 1, line == 1 ? origin.column + column - 1 : column);
  }

  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}
