package dev.varve.sql.internal.syntax.query;

import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code $name}. */
public final class Variable extends DialectNode {
  private final String name;

  public Variable(String name, SqlParserPos position) {
    super(position);
    this.name = name;
  }

  /** Upper case, without the dollar sign. */
  public String name() {
    return name;
  }

  @Override
  String label() {
    return "$" + name;
  }
}
