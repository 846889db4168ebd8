package dev.varve.engine.internal.store;

import dev.varve.engine.internal.column.RowBatch;
import java.util.List;

/**
 * Rows as they were at some moment, and which rows they are.
 *
 * @param rows a column for each field, and no handle
 * @param identities for each row, the cells that stay the same when it is updated
 */
public record Images(RowBatch rows, RowBatch identities) {
  int size() {
    return rows.size();
  }

  Images pick(int[] picked) {
    return new Images(rows.pick(picked), identities.pick(picked));
  }

  /** One part below the other. There is at least one. */
  static Images concat(List<Images> parts) {
    Images first = parts.get(0);
    return new Images(
        RowBatch.concat(first.rows.width(), parts.stream().map(Images::rows).toList()),
        RowBatch.concat(first.identities.width(), parts.stream().map(Images::identities).toList()));
  }
}
