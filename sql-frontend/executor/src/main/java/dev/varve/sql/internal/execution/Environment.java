package dev.varve.sql.internal.execution;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.Value;
import org.jspecify.annotations.Nullable;

/** The statement that a plan runs in. Table names are those that planning resolved. */
public interface Environment extends FunctionContext {
  /**
   * Opens a table or a stream. Its rows hold its fields; those of a stored table then hold one more
   * column, the handle by which a write names the row.
   *
   * <p>A plan opens everything that it names before it reads anything, so a stream counts as read
   * even if no row of it is needed.
   *
   * @param at a past state, or null for the state that the statement sees
   */
  RowSource open(QualifiedName table, @Nullable Moment at);

  /**
   * Opens the changes of a stored table.
   *
   * @param table the range's subject, or a table beneath the view that it is or watches
   */
  TableChanges changes(QualifiedName table, ChangeRange range);

  Value variable(String name);

  /** The value bound to a parameter, counted from 0. */
  Value parameter(int index);

  /**
   * Whether to make the opposite choice wherever Snowflake leaves one open, such as which of two
   * rows that tie comes first. A pipeline whose result then changes depends on chance.
   */
  boolean reversesTies();

  /** Throws if the statement was cancelled or is out of time. Long loops call it now and then. */
  void checkInterrupted();

  /** Notes that a scan or an index probe took so many rows from a table. */
  void countRowsRead(QualifiedName table, int rows);
}
