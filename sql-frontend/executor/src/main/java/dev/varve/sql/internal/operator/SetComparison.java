package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** INTERSECT or EXCEPT: the distinct left rows that are, or are not, on the right. */
public record SetComparison(Kind kind, Operator left, Operator right) implements Operator {
  /** Which left rows are kept. */
  public enum Kind {
    INTERSECT,
    EXCEPT
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowBatch candidates = Distinct.of(RuntimeFilter.runExactly(left, run, wanted));
    RuntimeFilter sought =
        RuntimeFilter.pays(candidates.size(), right.estimate(run))
            ? RuntimeFilter.of(RowNumbers.range(0, candidates.width()), candidates)
            : null;
    RowBatch others = right.run(run, sought);
    KeyTable present = new KeyTable(others.width());
    present.addAll(others.columns(), others.size());
    Column[] row = candidates.columns();
    return BatchStreams.of(
        candidates.keep(
            IntStream.range(0, candidates.size())
                .filter(i -> (present.find(row, i) == KeyTable.ABSENT) == (kind == Kind.EXCEPT))
                .toArray()));
  }

  @Override
  public long estimate(Execution run) {
    return left.estimate(run);
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return left.indexes(columns);
  }

  @Override
  public String describe() {
    return kind == Kind.INTERSECT ? "Intersect" : "Except";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
