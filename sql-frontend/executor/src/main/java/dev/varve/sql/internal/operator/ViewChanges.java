package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Truth;
import dev.varve.sql.internal.order.Groups;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The change records of a view, derived from those of the tables beneath it.
 *
 * <p>Only a view row in which a changed table row takes part can have changed. So the view is run
 * once for each place where it reads a table, with just that table's deleted rows there and the old
 * state everywhere else, and once more with the inserted rows and the new state. Joins probe
 * indexes for the few changed keys, so the cost follows the change. The rows so found, which end in
 * the view's row id, are then paired up: a row on both sides is an update, or nothing if the view
 * shows the same values.
 *
 * @param places how many places read a table
 */
public record ViewChanges(Operator view, Correlation focus, int places) implements Operator {
  private static final long BEFORE = 0;
  private static final long AFTER = 1;

  /** A table at one place in the view. Its rows end in their row id. */
  public record Place(
      Correlation focus,
      int number,
      Operator before,
      Operator deleted,
      Operator inserted,
      Operator after)
      implements Operator {

    private Operator current(Execution run) {
      boolean isBefore = run.bound(focus).column(0).narrow(0) == BEFORE;
      if (placeInFocus(focus, run) == number) {
        return isBefore ? deleted : inserted;
      }
      return isBefore ? before : after;
    }

    @Override
    public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
      return current(run).stream(run, wanted, demand);
    }

    @Override
    public long estimate(Execution run) {
      return current(run).estimate(run);
    }

    @Override
    public Set<String> indexes(int[] columns) {
      return after.indexes(columns);
    }

    @Override
    public String describe() {
      return inserted.describe();
    }

    @Override
    public List<Operator> inputs() {
      return List.of();
    }
  }

  /**
   * A branch of a UNION ALL. While the place in focus is in another branch of it, this one adds no
   * row that has changed, and is left out.
   */
  public static final class Branch extends Transform {
    private final Correlation focus;
    private final IntPredicate isInOtherBranch;
    private final int width;

    public Branch(Operator input, int width, Correlation focus, IntPredicate isInOtherBranch) {
      super(input);
      this.width = width;
      this.focus = focus;
      this.isInOtherBranch = isInOtherBranch;
    }

    @Override
    public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
      return isLeftOut(run)
          ? BatchStreams.of(RowBatch.empty(width))
          : input.stream(run, wanted, demand);
    }

    @Override
    public long estimate(Execution run) {
      return isLeftOut(run) ? 0 : input.estimate(run);
    }

    private boolean isLeftOut(Execution run) {
      return isInOtherBranch.test(placeInFocus(focus, run));
    }

    @Override
    protected int inputColumn(int column) {
      return column;
    }

    @Override
    public String describe() {
      return "Branch";
    }
  }

  private static int placeInFocus(Correlation focus, Execution run) {
    return (int) run.bound(focus).column(1).narrow(0);
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowBatch old = touched(BEFORE, run);
    RowBatch current = touched(AFTER, run);
    return List.of(records("DELETE", old, current), records("INSERT", current, old)).iterator();
  }

  private RowBatch touched(long side, Execution run) {
    List<RowBatch> parts = new ArrayList<>();
    for (long place = 0; place < places; place++) {
      parts.add(view.run(run.bind(focus, RowBatch.of(1, Column.of(side), Column.of(place)))));
    }
    RowBatch rows = RowBatch.concat(parts.get(0).width(), parts);
    Groups byId = new Groups(rows.project(rows.width() - 1).columns(), rows.size());
    return rows.keep(
        IntStream.range(0, byId.count()).map(id -> byId.rows()[byId.start(id)]).toArray());
  }

  private static RowBatch records(String action, RowBatch side, RowBatch otherSide) {
    int id = side.width() - 1;
    KeyTable otherIds = new KeyTable(1);
    otherIds.addAll(otherSide.project(id).columns(), otherSide.size());
    Column[] ids = side.project(id).columns();
    RowNumbers changed = new RowNumbers();
    ColumnBuilder isUpdate = new ColumnBuilder(side.size());
    for (int row = 0; row < side.size(); row++) {
      int partner = otherIds.find(ids, row);
      if (partner == KeyTable.ABSENT || !side.identicalRow(row, otherSide, partner)) {
        changed.add(row);
        isUpdate.addNarrow(Truth.of(partner != KeyTable.ABSENT));
      }
    }
    RowBatch rows = side.keep(changed.toArray());
    Column actions = Column.repeat(action, rows.size());
    return rows.project(RowNumbers.range(0, id))
        .beside(RowBatch.of(rows.size(), actions, isUpdate.build(), rows.column(id)));
  }

  /** Changes are taken to be few. */
  @Override
  public long estimate(Execution run) {
    return places;
  }

  @Override
  public String describe() {
    return "Changes of a view";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(view);
  }
}
