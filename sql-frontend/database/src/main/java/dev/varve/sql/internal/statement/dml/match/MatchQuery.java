package dev.varve.sql.internal.statement.dml.match;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.order.TieBreaks;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.statement.dml.table.Nodes;
import dev.varve.sql.internal.statement.dml.table.WriteTarget;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Dml.Deleting;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The one query behind an UPDATE, a DELETE or a MERGE. It pairs target rows with source rows:
 *
 * <pre>
 * SELECT target.handle, value, value, ..., * FROM target and source WHERE condition
 * </pre>
 *
 * <p>Its rows are lazy, so a value is evaluated only for the rows that are picked before it is
 * read. That is what keeps a clause that a row does not take from failing on it.
 */
public final class MatchQuery {
  private static final int HANDLE = 0;

  private final WriteTarget target;
  private final Plan plan;
  private final int firstTargetColumn;
  private final int firstSourceColumn;
  private final int sourceWidth;

  private MatchQuery(WriteTarget target, Plan plan, int valueCount, JoinOrder order) {
    this.target = target;
    this.plan = plan;
    int star = valueColumn(valueCount);
    int targetWidth = target.columns().size();
    sourceWidth = plan.fields().size() - star - targetWidth;
    firstTargetColumn = order == JoinOrder.TARGET_FIRST ? star : star + sourceWidth;
    firstSourceColumn = order == JoinOrder.TARGET_FIRST ? star + targetWidth : star;
  }

  private enum JoinOrder {
    TARGET_FIRST,
    SOURCE_FIRST
  }

  /** The target's rows that meet a condition, each once for every partner in {@code source}. */
  static MatchQuery filtering(
      WriteTarget target,
      Object syntax,
      List<SqlNode> values,
      @Nullable SqlNode source,
      @Nullable SqlNode where) {
    Supplier<SqlNode> query =
        () -> {
          SqlNode from = target.fromItem();
          from = source == null ? from : Nodes.join(from, JoinType.COMMA, source, null);
          return select(target, values, from, where);
        };
    return new MatchQuery(
        target, target.plan(syntax, query), values.size(), JoinOrder.TARGET_FIRST);
  }

  /** The source's rows with their partners, and for a left join also those that have none. */
  static MatchQuery joining(
      WriteTarget target, Dml.Merge merge, List<SqlNode> values, JoinType join) {
    Supplier<SqlNode> query =
        () -> {
          SqlNode from = Nodes.join(merge.source(), join, target.fromItem(), merge.on());
          return select(target, values, from, null);
        };
    return new MatchQuery(target, target.plan(merge, query), values.size(), JoinOrder.SOURCE_FIRST);
  }

  /** The rows that DELETING WHERE removes. Its query stands in the given scope. */
  public static MatchQuery deleting(
      WriteTarget target, Deleting deleting, UnaryOperator<SqlNode> scope) {
    Supplier<SqlNode> query =
        () -> scope.apply(select(target, List.of(), target.fromItem(), deleting.condition()));
    return new MatchQuery(target, target.plan(deleting, query), 0, JoinOrder.TARGET_FIRST);
  }

  private static SqlNode select(
      WriteTarget target, List<SqlNode> values, SqlNode from, @Nullable SqlNode where) {
    List<SqlNode> items = new ArrayList<>();
    items.add(target.handle());
    values.forEach(value -> items.add(Nodes.isDefault(value) ? Nodes.nullLiteral() : value));
    items.add(Nodes.star());
    return Nodes.select(items, from, where);
  }

  WriteTarget target() {
    return target;
  }

  public Plan plan() {
    return plan;
  }

  public RowBatch run() {
    return runOver(target.writer.read());
  }

  /** Runs as if the target held only these rows. A subquery still reads the whole table. */
  RowBatch runOver(RowSource targetRows) {
    RowBatch matches = plan.runLazily(target.context.environment(), targetRows);
    return target.context.environment().reversesTies()
        ? TieBreaks.reversedWithin(matches, handles(matches))
        : matches;
  }

  public static Column handles(RowBatch matches) {
    return matches.column(HANDLE);
  }

  static int valueColumn(int value) {
    return HANDLE + 1 + value;
  }

  int targetColumn(int index) {
    return firstTargetColumn + index;
  }

  int[] sourceColumns() {
    return RowNumbers.range(firstSourceColumn, firstSourceColumn + sourceWidth);
  }

  Field field(int column) {
    return plan.fields().get(column);
  }
}
