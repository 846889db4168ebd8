package dev.varve.sql.internal.statement.dml.match;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** DELETE, with or without USING and FOR PORTION OF. */
public final class Delete implements PreparedWrite {
  private static final ImmutableList<String> COUNTS = ImmutableList.of(DELETED);

  private final Dml.Delete statement;
  private final MatchQuery query;
  private final Extent extent;

  private Delete(Dml.Delete statement, WriteTarget target) {
    this.statement = statement;
    query =
        MatchQuery.filtering(target, statement, List.of(), statement.using(), statement.where());
    extent = Extent.of(statement.portion(), query, List.of());
  }

  public static PreparedWrite of(Dml.Delete statement, StatementContext context) {
    WriteTarget target = WriteTarget.locked(statement.table(), statement.alias(), context);
    return isWholeTable(statement, context)
        ? new All(target.writer)
        : new Delete(statement, target);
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
    RowBatch matches = extent.matches();
    if (statement.using() != null) {
      matches = matches.pick(DuplicateMatches.ofAll(matches).firstClaims());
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
    String action = "Delete from " + query.target().table.name();
    return PreparedWrite.explanation(action, List.of(query.plan()));
  }

  /** A DELETE of the whole table, which needs no query. */
  private record All(TableWriter writer) implements PreparedWrite {
    @Override
    public Output run() {
      int size = writer.state().size();
      writer.truncate();
      return Output.counts(COUNTS, size);
    }

    @Override
    public List<Field> fields() {
      return Output.countFields(COUNTS);
    }

    @Override
    public List<String> explain() {
      return List.of("Delete all of " + writer.table().name());
    }
  }
}
