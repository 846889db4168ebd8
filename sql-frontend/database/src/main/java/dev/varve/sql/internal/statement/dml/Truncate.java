package dev.varve.sql.internal.statement.dml;

import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * TRUNCATE, which is DML: it can be rolled back, and shows in the table's changes. Unlike DELETE,
 * it also forgets which staged files were loaded.
 */
final class Truncate implements PreparedWrite {
  /** Null if IF EXISTS found no table. */
  private final @Nullable TableWriter writer;

  private final StatementContext context;

  Truncate(Dml.Truncate statement, StatementContext context) {
    this.context = context;
    boolean missing =
        statement.ifExists() && context.names().find(ObjectKind.TABLE, statement.table()).isEmpty();
    writer = missing ? null : context.writer(statement.table());
  }

  @Override
  public Output run() {
    if (writer != null) {
      writer.truncate();
      long id = writer.table().id();
      if (context.catalog().loading().histories().containsKey(id)) {
        context.editor().editLoading(state -> state.withoutHistory(id));
      }
    }
    return Output.DONE;
  }

  @Override
  public List<Field> fields() {
    return Output.STATUS;
  }

  @Override
  public List<String> explain() {
    return List.of(writer == null ? "Nothing" : "Delete all of " + writer.table().name());
  }
}
