package dev.varve.sql.internal.operator.join;

import com.google.common.collect.Iterators;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.BatchStreams;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A join whose right side is run for each left row, with some of that row's values.
 *
 * @param kind inner or left
 * @param arguments the left row's values, with which {@code correlation} is filled
 */
public record LateralJoin(
    JoinKind kind,
    Operator left,
    int leftWidth,
    Correlation correlation,
    List<Expression> arguments,
    Operator right,
    int rightWidth,
    List<Expression> conditions)
    implements Operator {

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    return Iterators.transform(
        BatchStreams.split(
            left.stream(run, RuntimeFilter.through(wanted, this::leftColumn), demand), demand, run),
        rows -> join(rows, run));
  }

  private int leftColumn(int column) {
    return column < leftWidth ? column : RuntimeFilter.NO_COLUMN;
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return RuntimeFilter.indexes(left, columns, this::leftColumn);
  }

  private RowBatch join(RowBatch leftRows, Execution run) {
    RowBatch values =
        RowBatch.of(leftRows.size(), Expression.evaluateAll(arguments, leftRows, run));
    Execution all = run.bind(correlation, values);
    ColumnBuilder[] columns = new ColumnBuilder[rightWidth];
    Arrays.setAll(columns, index -> new ColumnBuilder(leftRows.size()));
    Pairs pairs = new Pairs(leftRows.size());
    for (int row = 0; row < leftRows.size(); row++) {
      run.environment().checkInterrupted();
      RowBatch partners = right.run(all.narrowTo(row));
      for (int index = 0; index < rightWidth; index++) {
        columns[index].addAll(partners.column(index));
      }
      for (int partner = 0; partner < partners.size(); partner++) {
        pairs.add(row, pairs.size());
      }
    }
    RowBatch rightRows = RowBatch.of(pairs.size(), ColumnBuilder.buildAll(columns));
    pairs = pairs.where(conditions, leftRows, rightRows, run);
    if (kind.keepsLeft()) {
      pairs = pairs.withEveryLeftRow(0, leftRows.size());
    }
    return pairs.join(leftRows, rightRows);
  }

  @Override
  public long estimate(Execution run) {
    return left.estimate(run);
  }

  @Override
  public String describe() {
    return kind + " lateral join" + JoinCondition.part(" where ", conditions);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
