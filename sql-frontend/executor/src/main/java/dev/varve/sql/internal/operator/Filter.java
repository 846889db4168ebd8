package dev.varve.sql.internal.operator;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the rows at which a condition is true. */
public final class Filter extends Transform {
  /** A guess at how many rows have each key, in the absence of statistics. */
  private static final int SELECTIVITY_OF_KEYS = 8;

  /** Keys that every row which passes must have, and the columns that hold them. */
  public record Keys(ImmutableList<Integer> columns, Operator source) {}

  private final Expression condition;
  private final @Nullable Keys keys;

  public Filter(Operator input, Expression condition, @Nullable Keys keys) {
    super(input);
    this.condition = condition;
    this.keys = keys;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    Iterator<RowBatch> batches = input.stream(run, narrowed(wanted, run), demand);
    return BatchStreams.map(
        BatchStreams.split(batches, demand, run),
        run,
        (rows, atBatch) -> rows.isEmpty() ? rows : rows.keep(condition.select(rows, atBatch)));
  }

  private @Nullable RuntimeFilter narrowed(@Nullable RuntimeFilter wanted, Execution run) {
    // A join's keys beat the condition's own, which in a dimension are often just "is current".
    RuntimeFilter byKey = wanted == null ? ownKeys(run) : wanted;
    if (byKey != null) {
      return byKey.and(ColumnBound.impliedBy(condition, run));
    }
    return input instanceof Scan && RuntimeFilter.pays(1, input.estimate(run))
        ? RuntimeFilter.of(ColumnBound.impliedBy(condition, run))
        : null;
  }

  private @Nullable RuntimeFilter ownKeys(Execution run) {
    if (keys == null || !RuntimeFilter.pays(keys.source().estimate(run), input.estimate(run))) {
      return null;
    }
    return RuntimeFilter.of(Ints.toArray(keys.columns()), keys.source().run(run));
  }

  @Override
  public long estimate(Execution run) {
    return input.estimate(run) / (keys == null ? 1 : SELECTIVITY_OF_KEYS);
  }

  @Override
  protected int inputColumn(int column) {
    return column;
  }

  @Override
  public String describe() {
    Set<String> probed = keys == null ? Set.of() : indexes(Ints.toArray(keys.columns()));
    return "Filter " + condition + Explanation.probes(probed);
  }
}
