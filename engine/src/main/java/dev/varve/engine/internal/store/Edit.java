package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;

/**
 * All that one statement does to the rows of a table. Rows have a column for each field, and no
 * handle appears twice.
 *
 * @param deleted the handles of the rows to delete
 * @param updated the handles of the rows to update
 * @param replacements the new contents of each updated row
 * @param inserted the rows to insert
 */
public record Edit(Column deleted, Column updated, RowBatch replacements, RowBatch inserted) {
  private static final Column NO_HANDLES = Column.nulls(0);

  public Edit {
    checkArgument(updated.size() == replacements.size(), "Each updated row needs one replacement");
  }

  public static Edit insert(RowBatch rows) {
    return new Edit(NO_HANDLES, NO_HANDLES, RowBatch.empty(rows.width()), rows);
  }

  public static Edit update(Column handles, RowBatch replacements) {
    return new Edit(NO_HANDLES, handles, replacements, RowBatch.empty(replacements.width()));
  }

  public static Edit delete(Column handles) {
    return new Edit(handles, NO_HANDLES, RowBatch.empty(0), RowBatch.empty(0));
  }

  public boolean isEmpty() {
    return deleted.size() == 0 && updated.size() == 0 && inserted.isEmpty();
  }
}
