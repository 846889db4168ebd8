package dev.varve.sql.internal.statement.dml.table;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.type.SqlType;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Writes a history by one of its own operations. Those decide which rows come of the input (they
 * split periods, and fill in nulls), so constraints are checked on the rows that result.
 */
public final class HistoryWrite {
  private HistoryWrite() {}

  /** Runs the operation, stores the state that is in its result, and gives that result. */
  @CanIgnoreReturnValue
  public static <R> R apply(
      TableWriter writer,
      SqlType timeType,
      Function<HistoryState, R> operation,
      Function<R, HistoryState> stateOf) {
    HistoryState before = (HistoryState) writer.state();
    // The operation runs inside the write, so that the store tidies up even after a refused one.
    AtomicReference<R> result = new AtomicReference<>();
    writer.write(
        state -> {
          try {
            // In a fork, only the given state has a heap of its own to append to.
            R value = operation.apply((HistoryState) state);
            result.set(value);
            return stateOf.apply(value);
          } catch (HistoryViolation e) {
            throw writer.explain(e, timeType);
          }
        });
    TableDefinition table = writer.definition();
    if (hasOwnConstraints(table, before.shape())) {
      writer.check(table.mapping().project(writer.state().differenceFrom(before).added().rows()));
    }
    return Objects.requireNonNull(result.get());
  }

  /** Whether the table asks for more than every history does: a key and a start. */
  private static boolean hasOwnConstraints(TableDefinition table, HistoryShape shape) {
    HistoryShape.PeriodFields period = shape.period();
    for (TableColumn column : table.columns()) {
      boolean isStart = period != null && period.from() == column.field();
      if (column.notNull() && !isStart && !shape.keyFields().contains(column.field())) {
        return true;
      }
    }
    return table.constraints().stream().anyMatch(TableConstraint.Check.class::isInstance);
  }
}
