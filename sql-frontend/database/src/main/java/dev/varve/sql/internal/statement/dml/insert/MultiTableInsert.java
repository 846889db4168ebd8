package dev.varve.sql.internal.statement.dml.insert;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.ImmutableIntArray;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.expression.Truth;
import dev.varve.sql.internal.physical.ExpressionPlan;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.table.Assignment;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.MultiInsert;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * INSERT ALL and INSERT FIRST. The query runs once, so every table gets the same sequence value for
 * a row, and all rows are worked out before any table is written.
 */
public final class MultiTableInsert implements PreparedWrite {
  private final MultiInsert statement;
  private final StatementContext context;
  private final Plan plan;

  /** By the table's id, in the order of first mention. */
  private final Map<Long, WriteTarget> targets = new LinkedHashMap<>();

  private final List<Branch> branches = new ArrayList<>();
  private final List<Into> otherwise;

  /** A WHEN, whose condition gives a BOOLEAN for each of some of the query's rows. */
  private record Branch(Function<RowBatch, Column> condition, List<Into> intos) {}

  /** An INTO, which makes the cells of the columns at {@code indexes} from the query's rows. */
  private record Into(
      WriteTarget target, ImmutableIntArray indexes, List<Function<RowBatch, Column>> cells) {
    RowBatch make(RowBatch rows) {
      Column[] columns = cells.stream().map(cell -> cell.apply(rows)).toArray(Column[]::new);
      return target
          .writer
          .complete(indexes.toArray(), RowBatch.of(rows.size(), columns))
          .materialize();
    }
  }

  public MultiTableInsert(MultiInsert statement, StatementContext context) {
    this.statement = statement;
    this.context = context;
    plan = context.plan(statement.query());
    for (MultiInsert.Branch branch : statement.branches()) {
      branches.add(new Branch(condition(branch.condition()), intos(branch.targets())));
    }
    otherwise = intos(statement.otherwise());
  }

  private Function<RowBatch, Column> condition(@Nullable SqlNode node) {
    if (node == null) {
      return rows -> Column.repeat(Truth.TRUE, rows.size());
    }
    ExpressionPlan condition = expression(node);
    if (!Coercion.isImplicit(condition.type(), SqlType.BOOLEAN)) {
      throw TYPE_MISMATCH
          .error("A condition must be BOOLEAN, not %s.", condition.type())
          .at(Positions.of(node));
    }
    Cast cast = Cast.of(condition.type(), SqlType.BOOLEAN);
    return rows -> cast.apply(condition.evaluate(rows, context.environment()), context.settings());
  }

  private List<Into> intos(List<MultiInsert.Into> clauses) {
    return clauses.stream().map(this::into).toList();
  }

  private Into into(MultiInsert.Into clause) {
    WriteTarget named = WriteTarget.forInserts(clause.table(), statement.overwrite(), context);
    targets.putIfAbsent(named.table.id(), named);
    List<SqlNode> values = clause.values();
    int width = values.isEmpty() ? plan.fields().size() : values.size();
    int[] indexes = named.insertedIndexes(clause.columns(), width, clause.table().position());
    List<Function<RowBatch, Column>> cells = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      cells.add(
          values.isEmpty()
              ? selected(i, named, indexes[i], clause.table().position())
              : computed(values.get(i), named, indexes[i]));
    }
    return new Into(named, ImmutableIntArray.copyOf(indexes), cells);
  }

  private Function<RowBatch, Column> selected(
      int column, WriteTarget target, int index, Position at) {
    Assignment assignment = target.assignment(plan.fields().get(column).type(), index, at);
    return rows -> assignment.apply(rows.column(column), context.settings());
  }

  private Function<RowBatch, Column> computed(SqlNode node, WriteTarget target, int index) {
    if (Nodes.isDefault(node)) {
      return rows -> target.writer.defaults(index, rows.size());
    }
    ExpressionPlan value = expression(node);
    Assignment assignment = target.assignment(value.type(), index, Positions.of(node));
    return rows ->
        assignment.apply(value.evaluate(rows, context.environment()), context.settings());
  }

  private ExpressionPlan expression(SqlNode node) {
    return Planner.planExpression(node, plan.fields(), context.namespace());
  }

  @Override
  public Output run() {
    RowBatch rows = plan.run(context.environment());
    ListMultimap<Long, RowBatch> made = ArrayListMultimap.create();
    int[] all = RowNumbers.range(0, rows.size());
    BitSet taken = new BitSet();
    for (Branch branch : branches) {
      int[] candidates = statement.firstOnly() ? without(all, taken) : all;
      Column holds = branch.condition().apply(rows.pick(candidates));
      int[] fitting =
          IntStream.range(0, candidates.length)
              .filter(i -> holds.narrow(i) == Truth.TRUE)
              .map(i -> candidates[i])
              .toArray();
      Arrays.stream(fitting).forEach(taken::set);
      make(branch.intos(), rows.pick(fitting), made);
    }
    make(otherwise, rows.pick(without(all, taken)), made);
    long[] counts =
        targets.values().stream()
            .mapToLong(target -> write(target, made.get(target.table.id())))
            .toArray();
    return Output.counts(countNames(), counts);
  }

  private static int[] without(int[] rows, BitSet taken) {
    return Arrays.stream(rows).filter(row -> !taken.get(row)).toArray();
  }

  private static void make(List<Into> intos, RowBatch rows, ListMultimap<Long, RowBatch> made) {
    if (!rows.isEmpty()) {
      intos.forEach(into -> made.put(into.target().table.id(), into.make(rows)));
    }
  }

  private int write(WriteTarget target, List<RowBatch> parts) {
    RowBatch rows = RowBatch.concat(target.columns().size(), parts);
    if (statement.overwrite()) {
      target.writer.truncate();
    }
    target.write(writer -> writer.insert(rows));
    return rows.size();
  }

  private List<String> countNames() {
    return targets.values().stream()
        .map(target -> INSERTED + " into " + target.table.name().last())
        .toList();
  }

  @Override
  public List<Field> fields() {
    return Output.countFields(countNames());
  }

  @Override
  public List<String> explain() {
    String tables =
        targets.values().stream()
            .map(target -> target.table.name().toString())
            .collect(Collectors.joining(", "));
    String action = statement.overwrite() ? "Overwrite " : "Insert into ";
    return PreparedWrite.explanation(action + tables, List.of(plan));
  }
}
