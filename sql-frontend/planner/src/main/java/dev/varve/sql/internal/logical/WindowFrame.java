package dev.varve.sql.internal.logical;

/** The ROWS or RANGE clause of a window. */
public record WindowFrame(Edge start, Edge end) {
  /** Where an edge lies. */
  public enum Kind {
    /** At the edge of the partition. */
    UNBOUNDED,
    /** So many rows from the current one. */
    ROWS,
    /** At the current row, with the rows that tie with it. */
    PEERS,
    /** Where the sort key reaches a value. It takes two operands: the key and that value. */
    VALUE
  }

  /**
   * One end of a frame.
   *
   * @param rows for {@link Kind#ROWS}, negative before the current row
   */
  public record Edge(Kind kind, long rows) {}

  /** Whether each row's frame holds that row and all that come before it. */
  public boolean coversAllBefore() {
    return start.kind == Kind.UNBOUNDED && end.kind != Kind.VALUE && end.rows >= 0;
  }

  public int operandCount() {
    return (start.kind == Kind.VALUE ? 2 : 0) + (end.kind == Kind.VALUE ? 2 : 0);
  }
}
