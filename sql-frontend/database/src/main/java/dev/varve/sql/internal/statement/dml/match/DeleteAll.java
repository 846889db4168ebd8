package dev.varve.sql.internal.statement.dml.match;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.varve.sql.internal.catalog.PolicyUse;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** A DELETE of the whole table, which needs no plan. */
record DeleteAll(TableWriter writer) implements PreparedWrite {
  private static final ImmutableList<String> COUNTS = ImmutableList.of(DELETED);

  /**
   * Deleting a whole history also forgets what it has observed. That must follow from the text, not
   * from whether a condition happens to meet every row.
   */
  static boolean covers(Dml.Delete statement, TableDefinition table, StatementContext context) {
    SqlNode where = statement.where();
    return statement.portion() == null
        && statement.using() == null
        && Iterables.all(table.policies(), PolicyUse::isMask)
        && (where == null
            || (Nodes.isConstant(where) && Boolean.TRUE.equals(context.evaluate(where).value())));
  }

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
