package dev.varve.sql.internal.statement.dml.insert;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Edit;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.plan.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.match.MatchQuery;
import dev.varve.sql.internal.statement.dml.table.Assignment;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Dml.Deleting;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** INSERT, INSERT OVERWRITE, and INSERT OVERWRITE ... DELETING WHERE. */
public final class Insert implements PreparedWrite {
  private static final ImmutableList<String> COUNTS = ImmutableList.of(INSERTED);

  private final WriteTarget target;
  private final boolean overwrite;
  private final @Nullable MatchQuery deleting;
  private final Source source;

  /** What gives the rows to insert. */
  interface Source {
    /** Rows with all the table's columns, in their types. */
    RowBatch rows();

    List<Plan> plans();
  }

  private Insert(
      WriteTarget target, boolean overwrite, @Nullable MatchQuery deleting, Source source) {
    this.target = target;
    this.overwrite = overwrite;
    this.deleting = deleting;
    this.source = source;
  }

  public static Insert ofLiterals(Dml.InsertValues statement, StatementContext context) {
    WriteTarget target =
        statement.overwrite()
            ? WriteTarget.locked(statement.table(), null, context)
            : WriteTarget.forInserts(statement.table(), context);
    ValuesList values = new LiteralValues(statement.rows(), context.environment());
    Source source = new ValuesSource(target, statement.columns(), values);
    return new Insert(target, statement.overwrite(), null, source);
  }

  public static Insert of(Dml.Insert statement, StatementContext context) {
    Deleting deleting = statement.deleting();
    WriteTarget target =
        statement.overwrite()
            ? WriteTarget.locked(
                statement.table(), deleting == null ? null : deleting.alias(), context)
            : WriteTarget.forInserts(statement.table(), context);
    UnaryOperator<SqlNode> scope = scopeOf(deleting, context);
    SqlNode query = statement.query();
    Source source =
        query.getKind() == SqlKind.VALUES
            ? new ValuesSource(
                target, statement.columns(), new ComputedValues((SqlCall) query, scope, context))
            : new QuerySource(
                target,
                statement,
                Planner.plan(statement, () -> scope.apply(query), context.namespace()));
    MatchQuery deleted = deleting == null ? null : MatchQuery.deleting(target, deleting, scope);
    return new Insert(target, statement.overwrite(), deleted, source);
  }

  /** Puts a query where it sees the relation that USING defines. */
  private static UnaryOperator<SqlNode> scopeOf(
      @Nullable Deleting deleting, StatementContext context) {
    SqlNode using = deleting == null ? null : deleting.using();
    Name alias = deleting == null ? null : deleting.usingAlias();
    if (using == null || alias == null) {
      return UnaryOperator.identity();
    }
    // The deletion and the insertion each run it, and must get the same rows.
    if (context.plan(using).volatility() == Volatility.VOLATILE) {
      throw NOT_SUPPORTED
          .error("A USING query with a sequence or a random function is not supported.")
          .at(Positions.of(using));
    }
    return query -> Nodes.with(alias, using, SelectBuilder.allFrom(query));
  }

  @Override
  public Output run() {
    RowBatch rows = source.rows();
    if (deleting != null) {
      Column deleted = MatchQuery.handles(deleting.run());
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
    List<Plan> plans = new ArrayList<>(source.plans());
    if (deleting != null) {
      plans.add(deleting.plan());
    }
    String action = overwrite ? "Overwrite " : "Insert into ";
    return PreparedWrite.explanation(action + target.table.name(), plans);
  }

  private static final class QuerySource implements Source {
    private final WriteTarget target;
    private final Plan plan;
    private final int[] indexes;
    private final List<Assignment> assignments = new ArrayList<>();

    QuerySource(WriteTarget target, Dml.Insert statement, Plan plan) {
      this.target = target;
      this.plan = plan;
      Position position = Positions.of(statement.query());
      indexes = target.insertedIndexes(statement.columns(), plan.fields().size(), position);
      for (int i = 0; i < indexes.length; i++) {
        assignments.add(target.assignment(plan.fields().get(i).type(), indexes[i], position));
      }
    }

    @Override
    public RowBatch rows() {
      RowBatch rows = plan.run(target.context.environment());
      Column[] cells = new Column[indexes.length];
      Arrays.setAll(
          cells, i -> assignments.get(i).apply(rows.column(i), target.context.settings()));
      return target.writer.complete(indexes, RowBatch.of(rows.size(), cells));
    }

    @Override
    public List<Plan> plans() {
      return List.of(plan);
    }
  }
}
