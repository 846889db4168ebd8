package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code CAST}, {@code TRY_CAST}, {@code ::}, or a typed literal such as {@code DATE '...'}. */
public final class TypeCast extends DialectNode {
  private final SqlNode operand;
  private final TypeName type;
  private final boolean isTry;

  private TypeCast(SqlNode operand, TypeName type, boolean isTry, SqlParserPos position) {
    super(position);
    this.operand = operand;
    this.type = type;
    this.isTry = isTry;
  }

  public static TypeCast of(SqlNode operand, TypeName type, SqlParserPos position) {
    return new TypeCast(operand, type, false, position);
  }

  public static TypeCast tryOf(SqlNode operand, TypeName type, SqlParserPos position) {
    return new TypeCast(operand, type, true, position);
  }

  public SqlNode value() {
    return operand;
  }

  public TypeName type() {
    return type;
  }

  /** Whether a value that cannot be converted gives NULL rather than an error. */
  public boolean isTry() {
    return isTry;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(operand);
  }

  @Override
  String label() {
    return (isTry ? "TRY_CAST " : "CAST ") + type;
  }
}
