package dev.varve.sql.internal.operator.window;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Aggregation;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that exist only over a window, by name. */
public final class WindowFunctions {
  static final SqlType COUNT = SqlType.number(18, 0);

  private static final Expression ONE = new Constant.Literal(Value.of(BigDecimal.ONE));

  /**
   * What a call says, apart from its PARTITION BY and ORDER BY.
   *
   * @param frame null if none was written
   */
  public record Options(
      boolean ignoreNulls, boolean fromLast, @Nullable Frame frame, SourceLocation site) {}

  /** A function's least and most arguments, and which options it takes. */
  private enum Signature {
    ROW_NUMBER(0, 0),
    RANK(0, 0),
    DENSE_RANK(0, 0),
    PERCENT_RANK(0, 0),
    CUME_DIST(0, 0),
    NTILE(1, 1),
    LEAD(1, 3),
    LAG(1, 3),
    FIRST_VALUE(1, 1),
    LAST_VALUE(1, 1),
    NTH_VALUE(2, 2),
    CONDITIONAL_TRUE_EVENT(1, 1),
    CONDITIONAL_CHANGE_EVENT(1, 1);

    private final int least;
    private final int most;

    Signature(int least, int most) {
      this.least = least;
      this.most = most;
    }

    boolean ranks() {
      return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }

    boolean takesFrame() {
      return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE;
    }

    boolean takesIgnoreNulls() {
      return takesFrame() || this == LEAD || this == LAG;
    }
  }

  public static final ImmutableSet<String> NAMES =
      Arrays.stream(Signature.values()).map(Signature::name).collect(ImmutableSet.toImmutableSet());

  private WindowFunctions() {}

  /** An aggregate over a frame. */
  public static WindowFunction aggregate(Aggregation aggregation, Frame frame) {
    return new FramedAggregate(aggregation, frame);
  }

  /** The function with one of the {@link #NAMES}. */
  public static WindowFunction named(String name, List<Expression> arguments, Options options) {
    Signature signature = Signature.valueOf(name);
    check(signature, arguments.size(), options);
    SourceLocation site = options.site();
    return switch (signature) {
      case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> Ranking.valueOf(name);
      case NTILE -> new Ntile(count(name, arguments.get(0), site), site);
      case LEAD -> neighbour(name, 1, arguments, options);
      case LAG -> neighbour(name, -1, arguments, options);
      case FIRST_VALUE -> nthValue(1, arguments.get(0), ONE, options);
      case LAST_VALUE -> nthValue(-1, arguments.get(0), ONE, options);
      case NTH_VALUE ->
          nthValue(
              options.fromLast() ? -1 : 1,
              arguments.get(0),
              count(name, arguments.get(1), site),
              options);
      case CONDITIONAL_TRUE_EVENT ->
          new Events(Events.Kind.TRUE, Conversion.of(arguments.get(0), SqlType.BOOLEAN, site));
      case CONDITIONAL_CHANGE_EVENT -> new Events(Events.Kind.CHANGE, arguments.get(0));
    };
  }

  private static void check(Signature signature, int arguments, Options options) {
    if (arguments < signature.least || arguments > signature.most) {
      throw INVALID_QUERY.error("%s cannot take %d argument(s).", signature, arguments);
    }
    Frame frame = options.frame();
    if (frame != null && signature.ranks()) {
      // A rank depends only on the rows up to the current one, so such a frame changes nothing.
      if (!frame.coversAllBefore()) {
        throw NOT_SUPPORTED.error(
            "%s over a sliding frame is not supported. Start the frame at UNBOUNDED PRECEDING and end it at CURRENT ROW, or remove it.",
            signature);
      }
    } else if (frame != null && signature == Signature.PERCENT_RANK) {
      throw NOT_SUPPORTED.error("PERCENT_RANK over a frame is not supported. Remove RANGE.");
    } else if (frame != null && !signature.takesFrame()) {
      throw INVALID_QUERY.error("%s takes no window frame. Remove ROWS or RANGE.", signature);
    }
    if (options.ignoreNulls() && !signature.takesIgnoreNulls()) {
      throw INVALID_QUERY.error("%s does not take IGNORE NULLS.", signature);
    }
  }

  private static WindowFunction neighbour(
      String name, int direction, List<Expression> arguments, Options options) {
    SourceLocation site = options.site();
    Expression value = arguments.get(0);
    Expression offset = arguments.size() > 1 ? count(name, arguments.get(1), site) : ONE;
    Expression fallback = null;
    if (arguments.size() > 2) {
      SqlType type = Expression.commonType(List.of(value, arguments.get(2)));
      value = Conversion.of(value, type, site);
      fallback = Conversion.of(arguments.get(2), type, site);
    }
    return new LeadLag(direction, value, offset, fallback, options.ignoreNulls(), site);
  }

  private static WindowFunction nthValue(
      int direction, Expression value, Expression n, Options options) {
    Frame frame = options.frame() == null ? Frame.WHOLE : options.frame();
    return new NthValue(direction, value, n, options.ignoreNulls(), frame, options.site());
  }

  private static Expression count(String name, Expression argument, SourceLocation site) {
    if (!argument.isConstant()) {
      throw NOT_SUPPORTED.error("%s counts rows by a constant; a column is not supported.", name);
    }
    return Conversion.of(argument, SqlType.INTEGER, site);
  }
}
