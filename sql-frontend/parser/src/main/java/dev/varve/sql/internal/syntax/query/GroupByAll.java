package dev.varve.sql.internal.syntax.query;

import org.apache.calcite.sql.parser.SqlParserPos;

/** The ALL of {@code GROUP BY ALL}. */
public final class GroupByAll extends DialectNode {
  public GroupByAll(SqlParserPos position) {
    super(position);
  }

  @Override
  String label() {
    return "ALL";
  }
}
