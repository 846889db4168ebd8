package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.logical.WindowFrame;
import dev.varve.sql.internal.syntax.query.IntervalLiteral;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Resolves the ROWS or RANGE clause of one window. */
final class Frames {
  /** A row offset larger than any partition, and small enough not to overflow. */
  private static final BigDecimal FURTHEST = BigDecimal.valueOf(Integer.MAX_VALUE);

  private final SqlWindow window;
  private final SortKeyBinder order;
  private final ExpressionBinder expressions;

  private @Nullable WindowFrame frame;

  /** For each bound that is a value, the sort key and that value. */
  private final List<BoundExpression> operands = new ArrayList<>();

  Frames(SqlWindow window, SortKeyBinder order, ExpressionBinder expressions) {
    this.window = window;
    this.order = order;
    this.expressions = expressions;
    SqlNode start = window.getLowerBound();
    SqlNode end = window.getUpperBound();
    if (start == null) {
      return;
    }
    if (order.keys().isEmpty()) {
      throw error("A window frame needs an ORDER BY in the OVER clause.");
    }
    boolean reversed =
        SqlWindow.isUnboundedFollowing(start)
            || (end != null && SqlWindow.isUnboundedPreceding(end))
            || side(start) > side(end)
            || (!window.isRows() && offsetsCross(start, end));
    if (reversed) {
      throw error("The window frame ends before it starts.");
    }
    frame = new WindowFrame(edge(start), edge(end));
  }

  private boolean offsetsCross(SqlNode start, @Nullable SqlNode end) {
    return start instanceof SqlCall from
        && end instanceof SqlCall to
        && side(from) == side(to)
        && !(from.operand(0) instanceof IntervalLiteral || to.operand(0) instanceof IntervalLiteral)
        && side(from) * distance(from.operand(0)).compareTo(distance(to.operand(0))) > 0;
  }

  /** Null if none is written. */
  @Nullable WindowFrame frame() {
    return frame;
  }

  List<BoundExpression> operands() {
    return operands;
  }

  /** -1 before the current row, 1 after it. */
  private static int side(@Nullable SqlNode bound) {
    if (bound == null || SqlWindow.isCurrentRow(bound)) {
      return 0;
    }
    return SqlWindow.isUnboundedPreceding(bound) || bound.getKind() == SqlKind.PRECEDING ? -1 : 1;
  }

  private WindowFrame.Edge edge(@Nullable SqlNode bound) {
    if (side(bound) == 0) {
      return new WindowFrame.Edge(
          window.isRows() ? WindowFrame.Kind.ROWS : WindowFrame.Kind.PEERS, 0);
    }
    if (!(bound instanceof SqlCall offset)) {
      return new WindowFrame.Edge(WindowFrame.Kind.UNBOUNDED, 0);
    }
    if (window.isRows()) {
      return new WindowFrame.Edge(WindowFrame.Kind.ROWS, side(bound) * rows(offset.operand(0)));
    }
    addKeyValue(offset.operand(0), side(bound));
    return new WindowFrame.Edge(WindowFrame.Kind.VALUE, 0);
  }

  private long rows(SqlNode count) {
    BigDecimal rows = distance(count);
    if (rows.stripTrailingZeros().scale() > 0) {
      throw error("ROWS counts whole rows.");
    }
    return rows.min(FURTHEST).longValue();
  }

  private BigDecimal distance(SqlNode node) {
    Value offset = expressions.argument(node).asArgument().constant();
    if (offset != null && offset.value() instanceof BigDecimal number && number.signum() >= 0) {
      return number;
    }
    throw error("The offset of a window frame must be a literal that is not negative.");
  }

  private void addKeyValue(SqlNode offset, int side) {
    BoundExpression key = order.keys().get(0);
    boolean fits =
        offset instanceof IntervalLiteral
            ? key.type().isTimestamp() || key.type().kind() == SqlType.Kind.DATE
            : key.type().isNumeric() || key.type().kind() == SqlType.Kind.DATE;
    if (order.keys().size() > 1 || !fits) {
      throw error(
          "RANGE with an offset needs one sort key: a number or DATE for a number, a DATE or timestamp for an INTERVAL.");
    }
    Terms terms = expressions.terms();
    boolean larger = (side > 0) != order.directions().get(0).isDescending();
    BoundExpression value =
        offset instanceof IntervalLiteral interval
            ? terms.call(
                larger ? "PLUS_INTERVAL" : "MINUS_INTERVAL",
                List.of(key, expressions.argument(interval.text())),
                offset)
            : terms.call(
                larger ? "+" : "-",
                List.of(key, terms.literal(Value.of(distance(offset)), offset)),
                offset);
    SqlType type = Coercion.comparisonType(key.type(), value.type());
    operands.add(terms.cast(key, type, offset));
    operands.add(terms.cast(value, type, offset));
  }

  private SqlError error(String problem) {
    return expressions.scope().error(window, INVALID_QUERY.error("%s", problem));
  }
}
