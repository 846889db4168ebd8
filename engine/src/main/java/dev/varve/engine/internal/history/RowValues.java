package dev.varve.engine.internal.history;

import static com.google.common.base.Preconditions.checkState;
import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.engine.internal.history.Storage.HIDDEN_FIELDS;
import static dev.varve.engine.internal.history.Storage.ORIGIN;
import static dev.varve.engine.internal.history.Storage.TIE_BREAK;
import static dev.varve.engine.internal.timeline.Mark.NO_SLOT;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.LooseCell;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.history.ObservationRows.TieBreaks;
import dev.varve.engine.internal.rules.SlotValues;
import dev.varve.engine.internal.store.Heap;
import dev.varve.engine.internal.timeline.Mark;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one write. A slot is a row of the input (negative), a row of the heap, or a row
 * that the write has kept and will append when it {@linkplain #finish finishes}. So replays and
 * failed statements add nothing to the heap. The table's lock keeps other writers out.
 *
 * <p>Fields are numbered as in the heap here.
 */
final class RowValues implements SlotValues {
  private final Heap heap;
  private final int firstKept;
  private final int[] valueFields;
  private final int[] trackedFields;
  private final int[] inheritedFields;
  private final @Nullable TieBreaks tieBreaks;
  private final Column[] input;

  /**
   * For each kept row, its row in the input, or the complement of its row in {@link #inherited}.
   * The cells are gathered at the end, a column at a time, which waits far less for memory.
   */
  private final RowNumbers kept;

  /** The kept rows that have taken cells from an earlier one. */
  private final ColumnBuilder[] inherited;

  RowValues(
      Storage storage,
      HistoryShape shape,
      TrackingOptions tracking,
      RowBatch rows,
      @Nullable TieBreaks ties) {
    checkState(rows.size() < Mark.SLOT_LIMIT, "Too many rows for one write: %s", rows.size());
    heap = storage.heap;
    firstKept = heap.size();
    kept = new RowNumbers(rows.size());
    valueFields = inHeap(storage.valueFields);
    trackedFields = inHeap(tracking.tracked().among(storage.valueFields));
    inheritedFields = inHeap(tracking.inherited().among(storage.valueFields));
    tieBreaks = ties;
    input = new Column[heap.width()];
    Arrays.fill(input, Column.nulls(rows.size()));
    for (int field : Ints.concat(inHeap(shape.key()), valueFields)) {
      input[field] = rows.isEmpty() ? input[field] : rows.column(field - HIDDEN_FIELDS);
    }
    if (ties != null) {
      input[TIE_BREAK] = ties.cells();
    }
    inherited = new ColumnBuilder[heap.width()];
    Arrays.setAll(inherited, field -> new ColumnBuilder(0));
  }

  /** The slot of a row of the input. */
  static int incoming(int row) {
    return NO_SLOT - 1 - row;
  }

  static int inputRow(int slot) {
    return NO_SLOT - 1 - slot;
  }

  /** Appends the kept rows to the heap. No slot may be read afterwards. */
  void finish() {
    if (kept.isEmpty()) {
      return;
    }
    int[] rows = kept.toArray();
    RowNumbers places = new RowNumbers(0);
    boolean wholeInput = rows.length == input[TIE_BREAK].size();
    for (int place = 0; place < rows.length; place++) {
      wholeInput &= rows[place] == place;
      if (rows[place] < 0) {
        rows[place] = Column.NO_ROW;
        places.add(place);
      }
    }
    if (wholeInput) {
      heap.append(RowBatch.of(rows.length, input));
      return;
    }
    heap.append(
        RowBatch.lazy(
            rows.length,
            input.length,
            field -> {
              Column cells = input[field].pick(rows);
              return places.isEmpty()
                  ? cells
                  : cells.filled(places.toArray(), inherited[field].build());
            }));
  }

  /** A cell for each of the table's fields. */
  List<@Nullable Object> row(int slot) {
    Object[] cells = new Object[heap.width() - HIDDEN_FIELDS];
    Arrays.setAll(cells, field -> cell(HIDDEN_FIELDS + field, slot));
    return Arrays.asList(cells);
  }

  @Override
  public boolean same(int slot, int other) {
    if (slot == other) {
      return true;
    }
    for (int field : valueFields) {
      if (!sameCell(field, slot, other)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean sameTracked(int slot, int other) {
    for (int field : trackedFields) {
      long value = narrow(field, slot);
      if (value != narrow(field, other)
          || (value == NOT_NARROW && startsVersion(cell(field, slot), cell(field, other)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean startsVersion(@Nullable Object cell, @Nullable Object next) {
    // Text is the commonest, and testing for an interface is slow where the answer is no.
    if (cell instanceof String text) {
      return !text.equals(next);
    }
    if (cell instanceof LooseCell earlier && next instanceof LooseCell later) {
      return !LooseCell.identical(earlier, later) && later.startsVersionAfter(earlier);
    }
    return !Objects.equals(cell, next);
  }

  @Override
  public int[] alike(int[] incoming, int[] stored) {
    int[] places = RowNumbers.range(0, incoming.length);
    for (int i = 0; i < trackedFields.length && places.length > 0; i++) {
      Column cells = heap.column(trackedFields[i], RowNumbers.compose(stored, places));
      places = alike(places, input[trackedFields[i]], incoming, cells);
    }
    return places;
  }

  /** Those of the places whose incoming cell is like the one that {@code stored} has in turn. */
  private static int[] alike(int[] places, Column input, int[] incoming, Column stored) {
    RowNumbers alike = new RowNumbers();
    for (int i = 0; i < places.length; i++) {
      int row = inputRow(incoming[places[i]]);
      long value = stored.narrow(i);
      if (value == input.narrow(row)
          && (value != NOT_NARROW
              || !startsVersion(stored.wide(i), input.wide(row))
              || !startsVersion(input.wide(row), stored.wide(i)))) {
        alike.add(places[i]);
      }
    }
    return alike.toArray();
  }

  @Override
  public int compareTieBreaks(int slot, int other) {
    Object cell = slot == NO_SLOT ? null : cell(TIE_BREAK, slot);
    Object otherCell = other == NO_SLOT ? null : cell(TIE_BREAK, other);
    if (cell == null || otherCell == null) {
      return Boolean.compare(cell != null, otherCell != null);
    }
    // One side of a comparison is always incoming, so this write has tie-breaks.
    return Objects.requireNonNull(tieBreaks).order().compare(cell, otherCell);
  }

  @Override
  public int keep(int incoming) {
    if (incoming == NO_SLOT) {
      return NO_SLOT;
    }
    return keepRow(inputRow(incoming));
  }

  @Override
  public int observed(int slot) {
    return Storage.originOr(narrow(ORIGIN, slot), slot);
  }

  @Override
  public int inherit(int slot, int previous) {
    int origin = observed(slot);
    boolean inherits = false;
    boolean current = true;
    for (int field : inheritedFields) {
      if (isNull(field, origin)) {
        inherits |= !isNull(field, previous);
        current &= sameCell(field, slot, previous);
      }
    }
    if (current || !inherits) {
      return current ? slot : origin;
    }
    Object[] cells = new Object[input.length];
    Arrays.setAll(cells, field -> cell(field, origin));
    for (int field : inheritedFields) {
      cells[field] = cells[field] == null ? cell(field, previous) : cells[field];
    }
    cells[ORIGIN] = (long) origin;
    for (int field = 0; field < inherited.length; field++) {
      inherited[field].add(cells[field]);
    }
    return keepRow(~(inherited[0].size() - 1));
  }

  private int keepRow(int row) {
    int slot = firstKept + kept.size();
    kept.add(row);
    checkState(slot < Mark.SLOT_LIMIT, "A history holds at most %s values", Mark.SLOT_LIMIT);
    return slot;
  }

  private boolean sameCell(int field, int slot, int other) {
    long value = narrow(field, slot);
    return value == narrow(field, other)
        && (value != NOT_NARROW || LooseCell.identical(cell(field, slot), cell(field, other)));
  }

  private boolean isNull(int field, int slot) {
    return narrow(field, slot) == NOT_NARROW && cell(field, slot) == null;
  }

  private long narrow(int field, int slot) {
    if (slot < 0) {
      return input[field].narrow(inputRow(slot));
    }
    if (slot < firstKept) {
      return heap.narrow(field, slot);
    }
    int row = kept.get(slot - firstKept);
    return row >= 0 ? input[field].narrow(row) : inherited[field].build().narrow(~row);
  }

  private @Nullable Object cell(int field, int slot) {
    if (slot < 0) {
      return input[field].get(inputRow(slot));
    }
    if (slot < firstKept) {
      return heap.get(field, slot);
    }
    int row = kept.get(slot - firstKept);
    return row >= 0 ? input[field].get(row) : inherited[field].build().get(~row);
  }

  private static int[] inHeap(int[] fields) {
    return Arrays.stream(fields).map(field -> HIDDEN_FIELDS + field).toArray();
  }
}
