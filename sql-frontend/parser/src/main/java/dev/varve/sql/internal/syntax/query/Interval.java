package dev.varve.sql.internal.syntax.query;

import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code INTERVAL '1 day, 2 hours'}. */
public final class Interval extends DialectNode {
  private final String text;

  public Interval(String text, SqlParserPos position) {
    super(position);
    this.text = text;
  }

  /** What stands in the quotes; {@code INTERVAL '3' DAY} gives {@code 3 DAY}. */
  public String text() {
    return text;
  }

  @Override
  String label() {
    return "INTERVAL " + text;
  }
}
