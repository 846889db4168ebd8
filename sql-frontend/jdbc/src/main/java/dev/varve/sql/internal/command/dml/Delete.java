package dev.varve.sql.internal.command.dml;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Rows;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.session.Output;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** DELETE, with or without USING and FOR PORTION OF. */
final class Delete implements PreparedWrite {
  private static final ImmutableList<String> COUNTS = ImmutableList.of(DELETED);

  private final Dml.Delete statement;
  private final Target target;

  /** Null for the whole table, which needs no query. */
  private final @Nullable MatchQuery query;

  private final @Nullable Extent extent;

  Delete(Dml.Delete statement, StatementContext context) {
    this.statement = statement;
    target = Target.locked(statement.table(), statement.alias(), context);
    query =
        isWholeTable(statement, context)
            ? null
            : MatchQuery.filtering(
                target, statement, List.of(), statement.using(), statement.where());
    extent = query == null ? null : Extent.of(statement.portion(), query, List.of());
  }

  /**
   * Deleting a whole history also forgets what it has observed. That must follow from the text, not
   * from whether a condition happens to meet every row.
   */
  private static boolean isWholeTable(Dml.Delete statement, StatementContext context) {
    SqlNode where = statement.where();
    return statement.portion() == null
        && statement.using() == null
        && (where == null
            || (Nodes.isConstant(where) && Boolean.TRUE.equals(context.evaluate(where).value())));
  }

  @Override
  public Output run() {
    if (extent == null) {
      int size = target.writer.state().size();
      target.writer.truncate();
      return Output.counts(COUNTS, size);
    }
    Rows matches = extent.matches();
    if (statement.using() != null) {
      matches = matches.pick(Partners.ofAll(matches).firstClaims());
    }
    extent.write(Edit.delete(MatchQuery.handles(matches)));
    return Output.counts(COUNTS, matches.size());
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(COUNTS);
  }

  @Override
  public List<String> explain() {
    return query == null
        ? List.of("Delete all of " + target.table.name())
        : PreparedWrite.explanation("Delete from " + target.table.name(), List.of(query.plan()));
  }
}
