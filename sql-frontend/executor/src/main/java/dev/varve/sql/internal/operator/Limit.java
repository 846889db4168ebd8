package dev.varve.sql.internal.operator;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import java.math.BigDecimal;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** LIMIT and OFFSET. Either may be null, which sets no bound. */
public final class Limit extends Transform {
  private final Expression count;
  private final Expression offset;
  private final SourceLocation site;

  public Limit(Operator input, Expression count, Expression offset, SourceLocation site) {
    super(input);
    this.count = count;
    this.offset = offset;
    this.site = site;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    int from = atMost(Integer.MAX_VALUE, offset, 0, run);
    int to = from + atMost(Integer.MAX_VALUE - from, count, Integer.MAX_VALUE, run);
    return input.range(run, from, to);
  }

  private int atMost(int available, Expression bound, int ifNull, Execution run) {
    if (!(bound.type().value(bound.cell(run)) instanceof BigDecimal number)) {
      return Math.min(available, ifNull);
    }
    if (number.signum() < 0) {
      throw site.locate(INVALID_ARGUMENT.error("LIMIT and OFFSET cannot be negative: %s.", number));
    }
    return number.min(BigDecimal.valueOf(available)).intValue();
  }

  @Override
  public long estimate(Execution run) {
    int rows = Ints.saturatedCast(input.estimate(run));
    return atMost(rows, count, rows, run);
  }

  @Override
  protected int inputColumn(int column) {
    return RuntimeFilter.NO_COLUMN;
  }

  @Override
  public String describe() {
    return "Limit " + count + " offset " + offset;
  }
}
