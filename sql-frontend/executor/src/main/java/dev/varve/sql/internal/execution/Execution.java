package dev.varve.sql.internal.execution;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan, or of a correlated part of it.
 *
 * <p>Filling a correlation makes a new, inner execution and leaves this one as it was. Columns are
 * worked out lazily, and so each still sees the values under which it was asked for.
 */
public final class Execution {
  private final Environment environment;
  private final @Nullable RowSource target;
  private final Execution root;
  private final @Nullable Binding binding;
  private final long firstRow;
  private @Nullable IdentityHashMap<Object, Object> states;
  private long work;

  /** {@code row} is which of the rows of {@code outer} these are, if they are one of them. */
  private record Binding(Correlation correlation, RowBatch rows, Execution outer, int row) {}

  /** Which of the outer rows a subquery is running for, and the execution that binds them all. */
  public record Turn(Execution all, int row) {}

  public Execution(Environment environment) {
    this(environment, null);
  }

  /** A run of a write's query, which reads {@code target} for the table to be written. */
  public Execution(Environment environment, @Nullable RowSource target) {
    this.environment = environment;
    this.target = target;
    this.root = this;
    this.binding = null;
    this.firstRow = 0;
  }

  private Execution(Binding binding) {
    this(binding, 0);
  }

  private Execution(Binding binding, long firstRow) {
    this.environment = binding.outer().environment;
    this.target = binding.outer().target;
    this.root = binding.outer().root;
    this.binding = binding;
    this.firstRow = firstRow;
  }

  public Environment environment() {
    return environment;
  }

  public RowSource target() {
    return requireNonNull(target);
  }

  /** An execution inside this one, in which the correlation stands for the given rows. */
  public Execution bind(Correlation correlation, RowBatch rows) {
    return new Execution(new Binding(correlation, rows, this, Column.NO_ROW));
  }

  /** An execution inside this one, whose correlation stands for just one of this one's rows. */
  public Execution narrowTo(int row) {
    Binding all = requireNonNull(binding);
    return new Execution(
        new Binding(all.correlation(), all.rows().pick(new int[] {row}), this, row));
  }

  /** An execution inside this one for a batch that so many rows of its stream came before. */
  public Execution startingAt(long row) {
    return row == firstRow
        ? this
        : new Execution(
            new Binding(new Correlation(), RowBatch.empty(0), this, Column.NO_ROW), row);
  }

  /** The place of the batch's first row in its stream, from which SEQ8 and its kin count. */
  public long firstRow() {
    return firstRow;
  }

  /** The turn of a correlation that has been {@linkplain #narrowTo narrowed}. */
  public Turn turnOf(Correlation correlation) {
    Binding one = requireNonNull(scopeOf(Set.of(correlation)).binding);
    return new Turn(one.outer(), one.row());
  }

  public RowBatch bound(Correlation correlation) {
    Binding nearest = requireNonNull(binding);
    return nearest.correlation() == correlation
        ? nearest.rows()
        : nearest.outer().bound(correlation);
  }

  /** The execution of the whole plan. */
  public Execution root() {
    return root;
  }

  /** The outermost execution that fills all of these: as long as a result using them holds. */
  public Execution scopeOf(Set<Correlation> correlations) {
    return binding == null || correlations.contains(binding.correlation())
        ? this
        : binding.outer().scopeOf(correlations);
  }

  /** What a node of the plan keeps during this execution, made on first use. */
  public <T> T state(Object node, Class<T> type, Supplier<T> initial) {
    if (states == null) {
      states = new IdentityHashMap<>(8);
    }
    Object state = states.get(node);
    if (state == null) {
      state = requireNonNull(initial.get());
      states.put(node, state);
    }
    return type.cast(state);
  }

  /** How many rows the plan has taken from tables and kept results so far. */
  public long work() {
    return root.work;
  }

  public void addWork(int rows) {
    root.work += rows;
  }
}
