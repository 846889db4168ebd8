package dev.varve.engine.internal.store;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.log.Patch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that a table holds at one moment, including a history's hidden observations. A state never
 * changes, and any number of threads may read it. A new state shares with the old one whatever it
 * did not touch.
 *
 * <p>Its rows have one column for each field and then a <i>handle</i>, a non-null cell that names
 * the row in an {@link Edit} of this same state.
 */
public interface TableState extends RowSource {
  /** How many fields there are, retired ones included. This is also the handle's column. */
  int fieldCount();

  /** The {@linkplain Images identities} of rows that were read from this state. */
  RowBatch identities(RowBatch rows);

  /** The state after the edit, or this one if the edit does nothing. */
  TableState edit(Edit edit);

  /** The state with no rows and no hidden observations. */
  TableState truncate();

  /**
   * The rows that only {@code earlier} has and those that only this state has, at a cost that
   * follows their number. Both states are of one table, with no {@link #compact} between them, but
   * fields may have changed: each side is given with the fields of its own state.
   */
  Delta differenceFrom(TableState earlier);

  /**
   * How to get from this state back to the one that it was written from. Null if the log should
   * keep that state whole, because it is small beside the change or is stored apart.
   */
  @Nullable Patch patchBackTo(TableState earlier);

  /** The state as it was before the writes that gave these patches, which come newest first. */
  TableState undo(List<Patch> patches);

  /** The state with one more field, which holds {@code cell} in every present row. */
  TableState addField(@Nullable Object cell);

  /** The state with a field that is null from now on. The other fields keep their numbers. */
  TableState retireField(int field);

  /** The state with every cell of a field converted. */
  TableState convertField(int field, UnaryOperator<Column> conversion);

  /**
   * The same contents without the garbage that writes left behind, or this state while there is too
   * little to pay for the work. It is asked after every commit and rollback.
   */
  TableState compact();

  /**
   * The same contents and row identities, for a clone or a fork to write. The two share what is
   * stored so far, and nothing that either adds.
   */
  TableState copy();
}
