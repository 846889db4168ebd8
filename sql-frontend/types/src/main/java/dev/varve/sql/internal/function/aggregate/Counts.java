package dev.varve.sql.internal.function.aggregate;

import com.google.common.collect.HashMultiset;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates that only count. */
final class Counts {
  private Counts() {}

  /** Judges a group by how many of its values are true, and how many are not null. */
  interface Verdict {
    boolean of(long trues, long all);
  }

  static AggregateCall ofTruths(CallSite site, Verdict verdict) {
    return Aggregate.folding(
        site,
        SqlType.BOOLEAN,
        List.of(SqlType.BOOLEAN),
        HashMultiset::create,
        (truths, row) -> truths.add(row[0]),
        truths -> truths.isEmpty() ? null : verdict.of(truths.count(true), truths.size()));
  }

  /** Counts the rows in which no argument is SQL's NULL or JSON's. */
  static final class NonNull implements Accumulator {
    private long count;

    @Override
    public void add(Column[] arguments, int row) {
      for (Column argument : arguments) {
        if (argument.isNull(row)
            || (argument.wide(row) instanceof Variant variant
                && variant.type() == Variant.Type.NULL_VALUE)) {
          return;
        }
      }
      count++;
    }

    @Override
    public void addAll(Column[] arguments, int rows) {
      if (arguments.length == 0) {
        count += rows;
      } else {
        Accumulator.super.addAll(arguments, rows);
      }
    }

    @Override
    public Object result() {
      return count;
    }
  }

  /** Counts the rows in which a condition is true. With no rows at all, the count is NULL. */
  static final class Satisfying implements Accumulator {
    private boolean sawRow;
    private long count;

    @Override
    public void add(Column[] arguments, int row) {
      sawRow = true;
      count += arguments[0].narrow(row) == 1 ? 1 : 0;
    }

    @Override
    public @Nullable Object result() {
      return sawRow ? count : null;
    }
  }
}
