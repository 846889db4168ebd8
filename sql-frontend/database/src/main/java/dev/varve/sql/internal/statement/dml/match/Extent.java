package dev.varve.sql.internal.statement.dml.match;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.syntax.statement.Dml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of each row an UPDATE or a DELETE writes: all of it, or a {@link Portion}. */
interface Extent {
  /** Runs the query, and gives those of its rows that the statement reaches. */
  RowBatch matches();

  void write(Edit edit);

  static Extent of(
      Dml.@Nullable Portion portion, MatchQuery query, List<Dml.Assignment> assignments) {
    if (portion != null) {
      return new Portion(portion, query, assignments);
    }
    return new Extent() {
      @Override
      public RowBatch matches() {
        return query.run();
      }

      @Override
      public void write(Edit edit) {
        query.target().write(writer -> writer.edit(edit));
      }
    };
  }
}
