package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.ObjectName;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code IDENTIFIER($variable)} or {@code IDENTIFIER(?)} where a column is meant. */
public final class IndirectColumn extends DialectNode {
  private final ObjectName name;

  public IndirectColumn(ObjectName name, SqlParserPos position) {
    super(position);
    this.name = name;
  }

  /** Never a written name, for that is an ordinary identifier. */
  public ObjectName name() {
    return name;
  }

  @Override
  String label() {
    return "IDENTIFIER " + label(name);
  }
}
