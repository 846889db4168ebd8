package dev.varve.sql.internal.syntax.query;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * {@code TABLE(f(...))}, {@code LATERAL f(...)} or {@code f(...)} in FROM. However it is spelt, its
 * arguments may name the items to its left.
 */
public final class TableFunction extends DialectNode {
  private final FunctionCall call;

  public TableFunction(FunctionCall call) {
    super(call.getParserPosition());
    this.call = call;
  }

  public FunctionCall call() {
    return call;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(call);
  }

  @Override
  String label() {
    return "TABLE";
  }
}
