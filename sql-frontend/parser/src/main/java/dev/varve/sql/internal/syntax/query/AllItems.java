package dev.varve.sql.internal.syntax.query;

import org.apache.calcite.sql.parser.SqlParserPos;

/** The ALL of {@code GROUP BY ALL} and {@code ORDER BY ALL}. */
public final class AllItems extends DialectNode {
  public AllItems(SqlParserPos position) {
    super(position);
  }

  @Override
  String label() {
    return "ALL";
  }
}
