package dev.varve.sql.internal.operator;

import com.google.common.collect.AbstractIterator;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.order.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A result that is read many times and worked out once: a CTE, a view, or the part of a correlated
 * subquery that the outer row does not affect.
 *
 * <p>While readers want only a few keys, it is cheaper to pass their runtime filters on than to
 * work out everything. It does so until that has cost a fair part of the whole, and then keeps the
 * whole, with indexes of its own. Either way it costs at most a small multiple of the better
 * choice.
 */
public final class Spool implements Operator {
  private static final int MIN_COST_OF_A_READ = 64;
  private static final int SHARE_OF_THE_WHOLE = 4;

  private final String name;
  private final Operator input;
  private final Set<Correlation> correlations;
  private final boolean repeatable;
  private final Map<List<Integer>, Set<String>> reachableIndexes = new ConcurrentHashMap<>();

  /**
   * Shares an input's rows.
   *
   * @param correlations those that the result depends on
   * @param repeatable whether running the input again would give the same rows
   */
  public Spool(String name, Operator input, Set<Correlation> correlations, boolean repeatable) {
    this.name = name;
    this.input = input;
    this.correlations = correlations;
    this.repeatable = repeatable;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    return state(run).read(wanted, demand);
  }

  @Override
  public long estimate(Execution run) {
    return state(run).size;
  }

  private State state(Execution run) {
    Execution scope = run.scopeOf(correlations);
    return scope.state(this, State.class, () -> new State(scope));
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return reachableIndexes.computeIfAbsent(Ints.asList(columns), key -> input.indexes(columns));
  }

  @Override
  public String describe() {
    return name;
  }

  @Override
  public List<Operator> inputs() {
    return List.of(input);
  }

  private final class State {
    private final Execution scope;
    private final Map<List<Integer>, Groups> indexes = new HashMap<>();
    private long size;
    private long spent;

    /** The input's batches so far. Each reader takes them at its own pace. */
    private final List<RowBatch> batches = new ArrayList<>(1);

    private @Nullable Iterator<RowBatch> source;
    private @Nullable RowBatch whole;

    State(Execution scope) {
      this.scope = scope;
      this.size = input.estimate(scope);
    }

    Iterator<RowBatch> read(@Nullable RuntimeFilter wanted, Demand demand) {
      if (whole == null) {
        if (wanted != null && repeatable && spent <= size / SHARE_OF_THE_WHOLE) {
          long before = scope.work();
          RowBatch some = input.run(scope, wanted);
          spent += Math.max(MIN_COST_OF_A_READ, scope.work() - before);
          return BatchStreams.of(some);
        }
        if (wanted == null && demand == Demand.SOME) {
          return replay(demand);
        }
        whole = BatchStreams.concat(replay(Demand.WHOLE));
        size = whole.size();
      }
      RowBatch rows =
          wanted != null && RuntimeFilter.pays(wanted.size(), size) ? lookup(whole, wanted) : whole;
      scope.addWork(rows.size());
      return BatchStreams.of(rows);
    }

    private Iterator<RowBatch> replay(Demand demand) {
      if (source == null) {
        source = input.stream(scope, null, demand);
      }
      Iterator<RowBatch> rest = source;
      return new AbstractIterator<>() {
        private int taken;

        @Override
        protected @Nullable RowBatch computeNext() {
          if (taken == batches.size() && rest.hasNext()) {
            batches.add(rest.next());
          }
          return taken < batches.size() ? batches.get(taken++) : endOfData();
        }
      };
    }

    private RowBatch lookup(RowBatch rows, RuntimeFilter wanted) {
      Groups index =
          indexes.computeIfAbsent(
              Ints.asList(wanted.columns()),
              key -> new Groups(rows.project(wanted.columns()).columns(), rows.size()));
      return rows.pick(
          Arrays.stream(index.findAll(wanted.keys().columns(), 0, wanted.size()))
              .filter(group -> group != KeyTable.ABSENT)
              .flatMap(group -> Arrays.stream(index.rowsOf(group)))
              .sorted()
              .toArray());
    }
  }
}
