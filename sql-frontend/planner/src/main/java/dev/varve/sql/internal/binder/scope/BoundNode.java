package dev.varve.sql.internal.binder.scope;

import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/** An expression that is bound already, for syntax that the binder makes. */
public final class BoundNode extends SqlBasicCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("BOUND", SqlKind.OTHER);

  private final BoundExpression term;

  public BoundNode(BoundExpression term, SqlNode at) {
    super(OPERATOR, List.of(), at.getParserPosition());
    this.term = term;
  }

  public BoundExpression term() {
    return term;
  }
}
