package dev.varve.sql.internal.syntax.query;

import dev.varve.sql.internal.syntax.ObjectName;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * A node of Snowflake's dialect. Calcite's visitors can walk through it, but it is never validated:
 * the planner first translates it.
 */
abstract class DialectNode extends SqlCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("DIALECT", SqlKind.OTHER);

  DialectNode(SqlParserPos position) {
    super(position);
  }

  @Override
  public final SqlOperator getOperator() {
    return OPERATOR;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of();
  }

  /** The node itself, as it is immutable. */
  @Override
  public final SqlNode clone(SqlParserPos position) {
    return this;
  }

  @Override
  public final void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    SqlWriter.Frame frame = writer.startFunCall(label());
    for (SqlNode operand : getOperandList()) {
      writer.sep(",");
      operand.unparse(writer, 0, 0);
    }
    writer.endFunCall(frame);
  }

  @Override
  public final boolean equalsDeep(@Nullable SqlNode other, Litmus litmus) {
    return (other instanceof DialectNode node && label().equals(node.label()))
        ? SqlNode.equalDeep(getOperandList(), node.getOperandList(), litmus)
        : litmus.fail("{} != {}", this, other);
  }

  /** Everything that tells this node from others, apart from its operands. */
  abstract String label();

  static String label(ObjectName name) {
    if (name instanceof ObjectName.InVariable variable) {
      return "$" + variable.variable();
    }
    return name instanceof ObjectName.InParameter parameter
        ? ":" + (parameter.index() + 1)
        : ((ObjectName.Written) name).name().toString();
  }
}
