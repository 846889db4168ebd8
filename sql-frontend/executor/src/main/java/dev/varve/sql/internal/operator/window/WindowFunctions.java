package dev.varve.sql.internal.operator.window;

import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Aggregation;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.util.List;

/** Makes window functions. The binder has checked their calls and cast their arguments. */
public final class WindowFunctions {
  private static final Expression ONE = new Constant.Literal(Value.of(BigDecimal.ONE));

  /** What a call says, apart from its PARTITION BY and ORDER BY. */
  public record Options(boolean ignoreNulls, boolean fromLast, Frame frame, SourceLocation site) {}

  private WindowFunctions() {}

  /** An aggregate over a frame. */
  public static WindowFunction aggregate(Aggregation aggregation, Frame frame) {
    return new FramedAggregate(aggregation, frame);
  }

  /** A function that exists only over a window. */
  public static WindowFunction named(String name, List<Expression> arguments, Options options) {
    return switch (name) {
      case "NTILE" -> new Ntile(arguments.get(0), options.site());
      case "LEAD" -> leadLag(1, arguments, options);
      case "LAG" -> leadLag(-1, arguments, options);
      case "FIRST_VALUE" -> nthValue(1, arguments.get(0), ONE, options);
      case "LAST_VALUE" -> nthValue(-1, arguments.get(0), ONE, options);
      case "NTH_VALUE" ->
          nthValue(options.fromLast() ? -1 : 1, arguments.get(0), arguments.get(1), options);
      case "CONDITIONAL_TRUE_EVENT" -> new Events(Events.Kind.TRUE, arguments.get(0));
      case "CONDITIONAL_CHANGE_EVENT" -> new Events(Events.Kind.CHANGE, arguments.get(0));
      default -> Ranking.valueOf(name);
    };
  }

  private static WindowFunction leadLag(
      int direction, List<Expression> arguments, Options options) {
    Expression offset = arguments.size() > 1 ? arguments.get(1) : ONE;
    Expression fallback = arguments.size() > 2 ? arguments.get(2) : null;
    return new LeadLag(
        direction, arguments.get(0), offset, fallback, options.ignoreNulls(), options.site());
  }

  private static WindowFunction nthValue(
      int direction, Expression value, Expression n, Options options) {
    return new NthValue(
        direction, value, n, options.ignoreNulls(), options.frame(), options.site());
  }
}
