package dev.varve.sql.internal.syntax;

import dev.varve.sql.internal.error.Position;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Converts between Calcite's positions and Varve's. */
public final class Positions {
  private Positions() {}

  /** Where a node starts in its statement; for an infix operator, where the operator stands. */
  public static Position of(SqlNode node) {
    return of(node.getParserPosition());
  }

  public static Position of(SqlParserPos position) {
    return position.getLineNum() < 1
        ? Position.START
        : new Position(position.getLineNum(), position.getColumnNum());
  }

  public static SqlParserPos toCalcite(Position position) {
    return new SqlParserPos(position.line(), position.column());
  }
}
