package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import org.apache.calcite.sql.SqlNode;

/** {@code AT(kind => value)} or {@code BEFORE(kind => value)}. END and START AT read as AT. */
public record TimePoint(Edge edge, Kind kind, SqlNode value, Position position) {
  /** Whether a change made at the very point is included. */
  public enum Edge {
    AT,
    BEFORE
  }

  /** What the value is. */
  public enum Kind {
    TIMESTAMP,
    OFFSET,
    STATEMENT,
    STREAM
  }
}
