package dev.varve.sql.internal.function.aggregate;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Cells;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.number.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SUM and AVG. */
final class Sums {
  private Sums() {}

  static AggregateCall sum(CallSite site) {
    SqlType type = site.numeric(0);
    return of(
        site,
        SqlType.number(Math.min(type.precision() + 12, SqlType.MAX_PRECISION), type.scale()),
        null);
  }

  /** An average has six more decimals than its values, but over a window three, cut off. */
  static AggregateCall average(CallSite site, boolean windowed) {
    int scale = site.numeric(0).scale();
    return of(
        site,
        SqlType.number(
            SqlType.MAX_PRECISION, Math.max(scale, Math.min(scale + (windowed ? 3 : 6), 12))),
        windowed ? RoundingMode.DOWN : RoundingMode.HALF_UP);
  }

  /** A sum if {@code averaging} is null, and otherwise an average that is rounded in that way. */
  private static AggregateCall of(
      CallSite site, SqlType exactResult, @Nullable RoundingMode averaging) {
    SqlType type = site.numeric(0);
    return type.kind() == Kind.FLOAT
        ? Aggregate.of(site, type, List.of(type), () -> new FloatSum(averaging != null))
        : Aggregate.of(
            site,
            exactResult,
            List.of(type),
            () -> new ExactSum(type.scale(), exactResult, averaging));
  }

  /** Adds in a long, and carries into a BigDecimal only what would overflow it. */
  private static final class ExactSum implements Accumulator {
    private final int scale;
    private final SqlType result;
    private final @Nullable RoundingMode averaging;
    private long count;
    private long narrowSum;
    private BigDecimal carried = BigDecimal.ZERO;

    ExactSum(int scale, SqlType result, @Nullable RoundingMode averaging) {
      this.scale = scale;
      this.result = result;
      this.averaging = averaging;
    }

    @Override
    public void add(Column[] arguments, int row) {
      long value = arguments[0].narrow(row);
      long sum = Unscaled.add(narrowSum, value);
      if (sum != NOT_NARROW) {
        narrowSum = sum;
      } else if (value != NOT_NARROW) {
        carried = carried.add(BigDecimal.valueOf(narrowSum, scale));
        narrowSum = value;
      } else if (arguments[0].wide(row) instanceof BigDecimal wide) {
        carried = carried.add(wide);
      } else {
        return;
      }
      count++;
    }

    @Override
    public void addAll(Column[] arguments, int rows) {
      for (int row = 0; row < rows; row++) {
        add(arguments, row);
      }
    }

    @Override
    public @Nullable Object result() {
      if (count == 0) {
        return null;
      } else if (averaging == null
          && carried.signum() == 0
          && Unscaled.within(narrowSum, result.precision()) != NOT_NARROW) {
        return narrowSum;
      }
      BigDecimal total = carried.add(BigDecimal.valueOf(narrowSum, scale));
      return result.cell(
          Conversions.fit(
              averaging == null
                  ? total
                  : total.divide(BigDecimal.valueOf(count), result.scale(), averaging),
              result));
    }
  }

  private static final class FloatSum implements Accumulator {
    private final boolean averages;
    private long count;
    private double sum;

    FloatSum(boolean averages) {
      this.averages = averages;
    }

    @Override
    public void add(Column[] arguments, int row) {
      long cell = arguments[0].narrow(row);
      if (cell != NOT_NARROW) {
        sum += Cells.toDouble(cell);
        count++;
      }
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : Cells.ofDouble(averages ? sum / count : sum);
    }
  }
}
