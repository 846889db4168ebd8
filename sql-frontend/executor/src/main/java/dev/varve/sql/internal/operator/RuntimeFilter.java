package dev.varve.sql.internal.operator;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct keys that a consumer wants, and the columns that hold them. Null equals null. */
public final class RuntimeFilter {
  /** In a mapping of columns, stands for one that the input does not have. */
  public static final int NO_COLUMN = -1;

  /** Below this many rows, a scan is quicker than the bookkeeping for a probe. */
  private static final int MIN_ROWS = 32;

  /** How many rows a scan reads in the time of one probe, roughly. */
  private static final int PROBE_COST = 8;

  private final int[] columns;
  private final RowBatch keys;

  private RuntimeFilter(int[] columns, RowBatch keys) {
    this.columns = columns;
    this.keys = keys;
  }

  /** A filter for the keys, which may repeat, in the given columns; none if there is no column. */
  public static @Nullable RuntimeFilter of(int[] columns, RowBatch keys) {
    int[] usable = usable(columns);
    return usable.length == 0
        ? null
        : new RuntimeFilter(RowNumbers.compose(columns, usable), Distinct.of(keys.project(usable)));
  }

  /** Whether probing for so many keys beats reading so many rows. */
  public static boolean pays(long keys, long rows) {
    return rows >= MIN_ROWS && keys * PROBE_COST <= rows;
  }

  /** The most keys for which probing beats reading so many rows. */
  public static long maxKeys(long rows) {
    return rows < MIN_ROWS ? 0 : rows / PROBE_COST;
  }

  /** The filter as an input sees it, given the input's column for each column of the output. */
  public static @Nullable RuntimeFilter through(
      @Nullable RuntimeFilter filter, IntUnaryOperator toInput) {
    if (filter == null) {
      return null;
    }
    int[] mapped = new int[filter.columns.length];
    Arrays.setAll(mapped, i -> toInput.applyAsInt(filter.columns[i]));
    int[] usable = usable(mapped);
    return usable.length == mapped.length
        ? new RuntimeFilter(RowNumbers.compose(mapped, usable), filter.keys.project(usable))
        : of(mapped, filter.keys);
  }

  /** The {@linkplain Operator#indexes indexes} of an input, under the same kind of mapping. */
  public static Set<String> indexes(Operator input, int[] columns, IntUnaryOperator toInput) {
    int[] mapped = Arrays.stream(columns).map(toInput).toArray();
    int[] usable = RowNumbers.compose(mapped, usable(mapped));
    return usable.length == 0 ? Set.of() : input.indexes(usable);
  }

  /** The column that an expression merely reads, or {@link #NO_COLUMN}. */
  public static int columnOf(Expression expression) {
    return expression instanceof ColumnRef column ? column.index() : NO_COLUMN;
  }

  /**
   * Exactly the wanted rows of an input. An operator that combines rows needs this, since its input
   * may hold only some of the rows of a key that is not wanted.
   */
  public static RowBatch runExactly(Operator input, Execution run, @Nullable RuntimeFilter wanted) {
    return BatchStreams.concat(streamExactly(input, run, wanted, Demand.WHOLE));
  }

  /** The same as a stream. */
  static Iterator<RowBatch> streamExactly(
      Operator input, Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    Iterator<RowBatch> batches = BatchStreams.split(input.stream(run, wanted, demand), demand, run);
    if (wanted == null) {
      return batches;
    }
    KeyTable keys = new KeyTable(wanted.columns.length);
    keys.addAll(wanted.keys.columns(), wanted.size());
    return Iterators.transform(
        batches, rows -> withKeyIn(keys, rows, rows.project(wanted.columns).columns()));
  }

  /** The rows whose {@code key} is one of {@code keys}. */
  public static RowBatch withKeyIn(KeyTable keys, RowBatch rows, Column[] key) {
    int[] found = keys.findAll(key, 0, rows.size());
    return rows.keep(
        IntStream.range(0, found.length).filter(row -> found[row] != KeyTable.ABSENT).toArray());
  }

  int[] columns() {
    return columns;
  }

  RowBatch keys() {
    return keys;
  }

  int size() {
    return keys.size();
  }

  /** The positions of the real columns, each column once and in ascending order of column. */
  private static int[] usable(int[] columns) {
    int[] sorted = columns.clone();
    Arrays.sort(sorted);
    RowNumbers positions = new RowNumbers(columns.length);
    for (int i = 0; i < sorted.length; i++) {
      if (sorted[i] != NO_COLUMN && (i == 0 || sorted[i] != sorted[i - 1])) {
        positions.add(Ints.indexOf(columns, sorted[i]));
      }
    }
    return positions.toArray();
  }
}
