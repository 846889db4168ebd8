package dev.varve.sql.internal.operator;

import com.google.common.math.LongMath;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.PeriodIndex;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Coalesce;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.IsNull;
import dev.varve.sql.internal.expression.Junction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Part of a {@link RuntimeFilter}: a wanted row's cell is null, or lies on one side of a limit or
 * at it. A history table uses bounds on its period to search its timelines.
 *
 * @param limits gives a limit for each row of the filter's keys; null is no limit
 */
public record ColumnBound(int column, Side side, Function<RowBatch, Column> limits) {
  /** Where the cell lies. */
  public enum Side {
    AT_MOST,
    AT_LEAST
  }

  /** The bound that {@code value test limit} implies, if the value is a column where not null. */
  public static Optional<ColumnBound> of(
      Expression value, Comparison.Test test, Function<RowBatch, Column> limits) {
    Expression unlessNull = value instanceof Coalesce first ? first.values().get(0) : value;
    return unlessNull instanceof ColumnRef column && test.isOrdering()
        ? Optional.of(
            new ColumnBound(column.index(), test.accepts(1) ? Side.AT_LEAST : Side.AT_MOST, limits))
        : Optional.empty();
  }

  /** The bounds that a condition sets by comparing columns with constants, or by IS NULL. */
  static List<ColumnBound> impliedBy(Expression condition, Execution run) {
    if (condition instanceof Comparison written) {
      Comparison compared = written.left().isConstant() ? written.mirrored() : written;
      Expression limit = compared.right();
      return limit.isConstant()
          ? of(compared.left(), compared.test(), keys -> limit.evaluate(keys, run)).stream()
              .toList()
          : List.of();
    }
    if (condition instanceof IsNull test && test.operand() instanceof ColumnRef column) {
      // Only a null passes the highest limit, so this finds a key's open version.
      return List.of(
          new ColumnBound(
              column.index(), Side.AT_LEAST, keys -> Column.repeat(Long.MAX_VALUE, keys.size())));
    }
    if (!(condition instanceof Junction junction)) {
      return List.of();
    }
    List<ColumnBound> bounds = new ArrayList<>();
    if (junction.connective() == Junction.Connective.AND) {
      junction.terms().forEach(term -> bounds.addAll(impliedBy(term, run)));
    } else if (junction.terms().size() == 2) {
      for (int i = 0; i < 2; i++) {
        if (junction.terms().get(i) instanceof IsNull excuse) {
          int column = RuntimeFilter.columnOf(excuse.operand());
          impliedBy(junction.terms().get(1 - i), run).stream()
              .filter(bound -> bound.column == column)
              .forEach(bounds::add);
        }
      }
    }
    return bounds;
  }

  ColumnBound on(int other) {
    return new ColumnBound(other, side, limits);
  }

  /** Whether it narrows the search of an index. */
  boolean narrows(PeriodIndex index) {
    return column == index.from() || (column == index.to() && side == Side.AT_LEAST);
  }

  /**
   * Narrows, for each row of the keys, the instants that a wanted row ends after and starts before.
   */
  void narrow(RowBatch keys, long[] after, long[] before) {
    Column cells = limits.apply(keys);
    for (int row = 0; row < after.length; row++) {
      long limit = cells.narrow(row);
      if (limit == Column.NOT_NARROW) {
        continue;
      }
      if (side == Side.AT_LEAST) {
        after[row] = Math.max(after[row], limit - 1);
      } else {
        before[row] = Math.min(before[row], LongMath.saturatedAdd(limit, 1));
      }
    }
  }
}
