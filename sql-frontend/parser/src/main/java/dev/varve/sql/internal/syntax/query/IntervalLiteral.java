package dev.varve.sql.internal.syntax.query;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code INTERVAL '1 day, 2 hours'}. */
public final class IntervalLiteral extends DialectNode {
  private final SqlNode text;

  public IntervalLiteral(SqlNode text, SqlParserPos position) {
    super(position);
    this.text = text;
  }

  /** A string literal or a variable; {@code INTERVAL '3' DAY} gives {@code 3 DAY}. */
  public SqlNode text() {
    return text;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(text);
  }

  @Override
  String label() {
    return "INTERVAL";
  }
}
