package dev.varve.engine.internal.store;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What has been done to a table's fields since it was created. Past states keep the fields that
 * they had; a read replays on them the alterations that they missed.
 */
record Layout(List<Alteration> alterations) {
  static final Layout ORIGINAL = new Layout(List.of());

  Layout then(Alteration alteration) {
    return new Layout(
        ImmutableList.<Alteration>builder().addAll(alterations).add(alteration).build());
  }

  /** Of two layouts of one table, the later. */
  Layout orLater(Layout other) {
    return other.alterations.size() > alterations.size() ? other : this;
  }

  /** This layout up to its last {@link Restart}, or the original one if it has none. */
  Layout atRestart() {
    for (int size = alterations.size(); size > 0; size--) {
      if (alterations.get(size - 1) instanceof Restart) {
        return new Layout(alterations.subList(0, size));
      }
    }
    return ORIGINAL;
  }

  /** A state of an earlier layout, with the fields of this one. */
  TableState upgrade(TableState state, Layout earlier) {
    for (int i = earlier.alterations.size(); i < alterations.size(); i++) {
      state = alterations.get(i).alter(state);
    }
    return state;
  }

  /** Images of an earlier layout, with the fields of this one. */
  Images upgrade(Images images, Layout earlier) {
    RowBatch rows = images.rows();
    for (int i = 0; i < alterations.size(); i++) {
      // A writer may put anything in a retired field, so it is blanked whenever it was retired.
      if (i >= earlier.alterations.size() || alterations.get(i) instanceof Retire) {
        rows = alterations.get(i).alter(rows);
      }
    }
    return new Images(rows, images.identities());
  }

  sealed interface Alteration {
    TableState alter(TableState state);

    RowBatch alter(RowBatch rows);
  }

  record Add(@Nullable Object cell) implements Alteration {
    @Override
    public TableState alter(TableState state) {
      return state.addField(cell);
    }

    @Override
    public RowBatch alter(RowBatch rows) {
      return rows.beside(RowBatch.lazy(rows.size(), 1, index -> Column.repeat(cell, rows.size())));
    }
  }

  /** The table, which has had no rows so far, goes on as another kind of table. */
  record Restart(TableState empty) implements Alteration {
    @Override
    public TableState alter(TableState state) {
      if (state.size() > 0) {
        throw new RestartConflictException();
      }
      return empty;
    }

    @Override
    public RowBatch alter(RowBatch rows) {
      return rows;
    }
  }

  record Retire(int field) implements Alteration {
    @Override
    public TableState alter(TableState state) {
      return state.retireField(field);
    }

    @Override
    public RowBatch alter(RowBatch rows) {
      return RowBatch.lazy(
          rows.size(),
          rows.width(),
          index -> index == field ? Column.nulls(rows.size()) : rows.column(index));
    }
  }

  record Convert(int field, UnaryOperator<Column> conversion) implements Alteration {
    @Override
    public TableState alter(TableState state) {
      return state.convertField(field, conversion);
    }

    @Override
    public RowBatch alter(RowBatch rows) {
      return RowBatch.lazy(
          rows.size(),
          rows.width(),
          index -> index == field ? conversion.apply(rows.column(index)) : rows.column(index));
    }
  }
}
