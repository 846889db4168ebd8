package dev.varve.sql.internal.statement.dml.insert;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.RowRecipe;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** INSERT, INSERT OVERWRITE, and INSERT OVERWRITE ... DELETING WHERE. */
public final class Insert implements PreparedWrite {
  private static final ImmutableList<String> COUNTS = ImmutableList.of(INSERTED);

  private final WriteTarget target;
  private final boolean overwrite;
  private final @Nullable Plan deleting;
  private final Source source;

  /** What gives the rows to insert. */
  interface Source {
    /** Rows with all the table's columns, in their types. */
    RowBatch rows();

    /** The lines of EXPLAIN, of which the first is {@code action}. */
    List<String> explain(String action);
  }

  private Insert(WriteTarget target, boolean overwrite, @Nullable Plan deleting, Source source) {
    this.target = target;
    this.overwrite = overwrite;
    this.deleting = deleting;
    this.source = source;
  }

  public static Insert ofLiterals(Dml.InsertValues statement, StatementContext context) {
    WriteTarget target = WriteTarget.forInserts(statement.table(), statement.overwrite(), context);
    ValuesList values = new LiteralValues(statement.rows(), context.environment());
    Source source = new ValuesSource(target, statement.columns(), values);
    return new Insert(target, statement.overwrite(), null, source);
  }

  public static Insert of(Dml.Insert statement, StatementContext context) {
    WriteTarget target = WriteTarget.forInserts(statement.table(), statement.overwrite(), context);
    SqlNode query = statement.query();
    Source source =
        query.getKind() == SqlKind.VALUES
            ? new ValuesSource(
                target, statement.columns(), new ComputedValues((SqlCall) query, context))
            : new QuerySource(target, Planner.planWrite(statement, context.namespace()));
    Dml.Deleting clause = statement.deleting();
    Plan deleting =
        clause == null
            ? null
            : Planner.planDeleting(statement.table(), clause, context.namespace());
    return new Insert(target, statement.overwrite(), deleting, source);
  }

  @Override
  public Output run() {
    RowBatch rows = source.rows();
    if (deleting != null) {
      RowBatch matches = deleting.runLazily(target.context.environment(), target.writer.read());
      Column deleted = matches.column(TableWrite.HANDLE);
      Edit edit = new Edit(deleted, Column.nulls(0), RowBatch.empty(rows.width()), rows);
      target.write(writer -> writer.edit(edit));
    } else {
      if (overwrite) {
        target.writer.truncate();
      }
      target.write(writer -> writer.insert(rows));
    }
    return Output.counts(COUNTS, rows.size());
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(COUNTS);
  }

  @Override
  public List<String> explain() {
    String action = (overwrite ? "Overwrite " : "Insert into ") + target.table.name();
    List<String> lines = new ArrayList<>(source.explain(action));
    if (deleting != null) {
      lines.addAll(deleting.explain());
    }
    return lines;
  }

  private static final class QuerySource implements Source {
    private final Environment environment;
    private final Plan plan;
    private final RowRecipe recipe;

    QuerySource(WriteTarget target, Plan plan) {
      this.environment = target.context.environment();
      this.plan = plan;
      this.recipe = new RowRecipe(target, plan, plan.write().clauses().get(0), /* exact= */ false);
    }

    @Override
    public RowBatch rows() {
      return recipe.make(plan.run(environment));
    }

    @Override
    public List<String> explain(String action) {
      return plan.explain();
    }
  }
}
