package dev.varve.sql.internal.physical;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.InList;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Generated;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.operator.Subquery;
import dev.varve.sql.internal.operator.SubqueryUse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that a condition confines its rows to: the columns that equal constants, together
 * with at most one IN.
 */
final class FilterKeys {
  private final List<Integer> columns = new ArrayList<>();
  private final List<Expression> values = new ArrayList<>();
  private @Nullable Operator source;

  private FilterKeys() {}

  /** The keys of the AND of these terms, if it has any. */
  static Filter.@Nullable Keys of(List<Expression> terms) {
    FilterKeys keys = new FilterKeys();
    // A subquery is likelier to give keys than a list is, which often holds a few states.
    for (Expression term : terms) {
      if (term instanceof Subquery subquery
          && subquery.use() instanceof SubqueryUse.In
          && subquery.arguments().isEmpty()) {
        keys.addSource(subquery.operands(), subquery.plan());
      }
    }
    terms.forEach(keys::add);
    return keys.build();
  }

  /** The term with its column on the left, if it says that a column equals a constant. */
  private static @Nullable Comparison columnEquality(Expression term) {
    if (!(term instanceof Comparison written) || !written.test().isEquality()) {
      return null;
    }
    Comparison equality = written.left().isConstant() ? written.mirrored() : written;
    return equality.left() instanceof ColumnRef && equality.right().isConstant() ? equality : null;
  }

  private void add(Expression term) {
    Comparison equality = columnEquality(term);
    if (equality != null) {
      columns.add(RuntimeFilter.columnOf(equality.left()));
      values.add(equality.right());
    } else if (term instanceof InList in) {
      addSource(
          List.of(in.operand()), Generated.values(in.items().stream().map(List::of).toList()));
    }
  }

  /** Notes that the operands equal a row of {@code rows}, if no other rows are in use. */
  private void addSource(List<Expression> operands, Operator rows) {
    if (source != null) {
      return;
    }
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) instanceof ColumnRef column) {
        source = rows;
        columns.add(column.index());
        values.add(new ColumnRef(i, column.name(), column.type()));
      }
    }
  }

  private Filter.@Nullable Keys build() {
    return columns.isEmpty()
        ? null
        : new Filter.Keys(
            ImmutableList.copyOf(columns),
            Project.of(source == null ? Generated.ONE_ROW : source, values));
  }
}
