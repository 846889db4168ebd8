package dev.varve.sql.internal.statement.dml.match;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** UPDATE, with or without FROM and FOR PORTION OF. */
public final class Update implements PreparedWrite {
  private static final ImmutableList<String> COUNTS =
      ImmutableList.of(UPDATED, "number of multi-joined rows updated");

  private final Dml.Update statement;
  private final WriteTarget target;
  private final MatchQuery query;
  private final RowRecipe recipe;
  private final Extent extent;

  public Update(Dml.Update statement, StatementContext context) {
    this.statement = statement;
    target = WriteTarget.locked(statement.table(), statement.alias(), context);
    int[] assigned = target.assignedIndexes(statement.assignments());
    List<SqlNode> values = Lists.transform(statement.assignments(), Dml.Assignment::value);
    query = MatchQuery.filtering(target, statement, values, statement.from(), statement.where());
    recipe = RowRecipe.ofUpdate(query).assign(assigned, values, 0);
    if (statement.portion() != null) {
      recipe.refuseLosses();
    }
    extent = Extent.of(statement.portion(), query, statement.assignments());
  }

  @Override
  public Output run() {
    RowBatch matches = extent.matches();
    int multiJoined = 0;
    if (statement.from() != null) {
      DuplicateMatches partners = DuplicateMatches.ofAll(matches);
      multiJoined = partners.contestedCount();
      if (multiJoined > 0 && target.context.settings().errorOnNondeterministicUpdate()) {
        throw partners
            .ambiguity(query, partners.rivals(row -> true), "update", statement.where())
            .at(target.position());
      }
      matches = matches.pick(partners.firstClaims());
    }
    extent.write(Edit.update(MatchQuery.handles(matches), recipe.make(matches)));
    return Output.counts(COUNTS, matches.size(), multiJoined);
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(COUNTS);
  }

  @Override
  public List<String> explain() {
    return PreparedWrite.explanation("Update " + target.table.name(), List.of(query.plan()));
  }
}
