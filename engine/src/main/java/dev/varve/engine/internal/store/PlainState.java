package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Memo;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.log.Patch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A state of a plain table: a set of slots in a heap.
 *
 * <p>The heap's first field is the row's id, and the table's fields follow. An update appends the
 * new image under the same id and drops the old slot from the set. A row's handle is its slot, and
 * rows are read in the order in which they last changed.
 */
public final class PlainState implements TableState {
  private static final int ID = 0;

  /** Up to this many rows, reading them all is cheaper than keeping an index. */
  private static final int MAX_UNINDEXED_ROWS = 32;

  /** Fewer dead slots than this are not worth a copy of the live ones. */
  private static final int MIN_GARBAGE = 256;

  private static final long UNKNOWN = -1;

  private final Storage storage;
  private final SlotSet visible;

  /**
   * Above every id that this state and those before it have used. A copy goes on from here. It is
   * {@link #UNKNOWN} in a state that was rebuilt from the log.
   */
  private final long idLimit;

  /** What the states of one table share, until a compaction or a change of fields. */
  private record Storage(
      Heap heap, AtomicLong nextId, Map<List<Integer>, HashIndex> indexes, Memo derived) {
    Storage(Heap heap, AtomicLong nextId) {
      this(heap, nextId, new ConcurrentHashMap<>(), new Memo());
    }

    Storage with(Heap other) {
      return new Storage(other, nextId);
    }
  }

  private PlainState(Storage storage, SlotSet visible, long idLimit) {
    this.idLimit = idLimit;
    this.storage = storage;
    this.visible = visible;
  }

  public static PlainState empty(int fieldCount) {
    Heap heap = new Heap(fieldCount + 1);
    return new PlainState(new Storage(heap, new AtomicLong()), SlotSet.EMPTY, 0);
  }

  @Override
  public int fieldCount() {
    return heap().width() - 1;
  }

  @Override
  public int size() {
    return visible.size();
  }

  @Override
  public RowBatch scan() {
    int first = visible.startOfRange();
    if (first < 0) {
      return withHandles(visible.toArray());
    }
    RowBatch handles = RowBatch.lazy(size(), 1, index -> Column.sequence(first, size()));
    return withoutIds(heap().rows(first, size())).beside(handles);
  }

  @Override
  public RowBatch lookup(int[] columns, RowBatch keys) {
    if (size() <= MAX_UNINDEXED_ROWS || Ints.contains(columns, fieldCount())) {
      return scan();
    }
    int[] fields = Heap.shift(columns, 1);
    HashIndex index =
        storage.indexes.computeIfAbsent(Ints.asList(fields), key -> new HashIndex(heap(), fields));
    return withHandles(index.find(visible, keys));
  }

  @Override
  public <T> T derive(Object recipe, Class<T> type, Supplier<T> maker) {
    return storage.derived.get(visible, recipe, type, maker);
  }

  @Override
  public RowBatch identities(RowBatch rows) {
    return RowBatch.lazy(
        rows.size(), 1, index -> heap().column(ID, slots(rows.column(fieldCount()))));
  }

  @Override
  public PlainState edit(Edit edit) {
    int[] named = slots(edit.updated());
    int[] changing = changing(named, edit.replacements());
    int[] updated = RowNumbers.compose(named, changing);
    int[] dropped = Ints.concat(slots(edit.deleted()), updated);
    if (dropped.length == 0 && edit.inserted().isEmpty()) {
      return this;
    }
    Arrays.sort(dropped);
    SlotSet slots = visible.minus(dropped);
    if (updated.length > 0) {
      RowBatch ids = RowBatch.of(updated.length, heap().column(ID, updated));
      int first = heap().append(ids.beside(edit.replacements().pick(changing)));
      slots = slots.plusRange(first, updated.length);
    }
    int inserted = edit.inserted().size();
    if (inserted > 0) {
      int first = heap().appendNumbered(storage.nextId.getAndAdd(inserted), edit.inserted());
      slots = slots.plusRange(first, inserted);
    }
    return new PlainState(storage, slots, storage.nextId.get());
  }

  @Override
  public PlainState truncate() {
    return size() == 0 ? this : new PlainState(storage, SlotSet.EMPTY, idLimit);
  }

  @Override
  public Delta differenceFrom(TableState earlier) {
    PlainState other = (PlainState) earlier;
    checkArgument(heap().sharesSlotsWith(other.heap()), "The states lie in different heaps");
    return new Delta(
        other.images(other.visible.notIn(visible)), images(visible.notIn(other.visible)));
  }

  @Override
  public Patch patchBackTo(TableState earlier) {
    PlainState old = (PlainState) earlier;

    Patch.Builder patch = new Patch.Builder();
    pushRuns(visible.notIn(old.visible), 1, patch);
    pushRuns(old.visible.notIn(visible), -1, patch);

    return patch.build();
  }

  /** Pushes each run of consecutive slots as its start and its length, negative if removed. */
  private static void pushRuns(int[] slots, int sign, Patch.Builder patch) {
    for (int start = 0, end = 0; start < slots.length; start = end) {
      while (end < slots.length && slots[end] - slots[start] == end - start) {
        end++;
      }
      patch.push(slots[start]);
      patch.push((long) sign * (end - start));
    }
  }

  @Override
  public PlainState undo(List<Patch> patches) {
    RowNumbers added = new RowNumbers();
    RowNumbers removed = new RowNumbers();

    for (Patch patch : patches) {
      Patch.Reader reader = patch.read();

      while (!reader.isEmpty()) {
        int length = reader.popInt();
        int start = reader.popInt();
        for (int slot = start; slot < start + Math.abs(length); slot++) {
          (length > 0 ? added : removed).add(slot);
        }
      }
    }
    // A slot is added once and removed at most once, so the order of the patches does not matter.
    return new PlainState(storage, visible.plus(sorted(removed)).minus(sorted(added)), UNKNOWN);
  }

  private static int[] sorted(RowNumbers slots) {
    int[] array = slots.toArray();
    Arrays.sort(array);
    return array;
  }

  @Override
  public PlainState addField(@Nullable Object cell) {
    return in(heap().addField(cell));
  }

  @Override
  public PlainState retireField(int field) {
    return in(heap().clearField(field + 1));
  }

  @Override
  public PlainState convertField(int field, UnaryOperator<Column> conversion) {
    int[] slots = visible.toArray();
    Column converted = conversion.apply(heap().column(field + 1, slots));
    return in(heap().replaceField(field + 1, slots, converted));
  }

  /** Copies once dead slots outnumber live ones, so each write pays for at most one row copied. */
  @Override
  public PlainState compact() {
    int garbage = heap().size() - size();
    if (garbage < MIN_GARBAGE || garbage <= size()) {
      return this;
    }
    Heap fresh = new Heap(heap().width());
    fresh.append(heap().rows(visible.toArray()));
    return new PlainState(storage.with(fresh), SlotSet.EMPTY.plusRange(0, size()), idLimit);
  }

  @Override
  public PlainState copy() {
    long limit = idLimit;
    if (limit == UNKNOWN) {
      Column ids = heap().column(ID, visible.toArray());
      limit = IntStream.range(0, size()).mapToLong(ids::narrow).max().orElse(-1) + 1;
    }
    Storage own = new Storage(heap().branch(), new AtomicLong(limit));
    return new PlainState(own, visible, limit);
  }

  /** Whether the patches of either state apply to the other, if they touch different slots. */
  boolean sharesHeapWith(PlainState other) {
    return heap() == other.heap();
  }

  /** The state {@code onto}, with the writes that led from {@code base} to this state. */
  PlainState rebase(PlainState base, PlainState onto) {
    long limit = Math.max(idLimit, onto.idLimit);
    if (sharesHeapWith(onto)) {
      // Their writes go on top of these, so a long transaction pays only for what is new to it.
      SlotSet slots = visible.minus(base.visible.notIn(onto.visible));
      return new PlainState(storage, slots.plus(onto.visible.notIn(base.visible)), limit);
    }
    int[] dropped = base.visible.notIn(visible);
    int[] added = visible.notIn(base.visible);
    checkState(
        dropped.length == 0 || heap().sharesSlotsWith(onto.heap()), "Compacted under a lock");
    int first = onto.heap().append(heap().rows(added));
    return new PlainState(
        onto.storage, onto.visible.minus(dropped).plusRange(first, added.length), limit);
  }

  /**
   * The replacements that differ from the rows in their slots. A MERGE often sets most rows to what
   * they hold, and storing those again would cost heap, log and index upkeep for nothing.
   */
  private int[] changing(int[] slots, RowBatch replacements) {
    int[] all = RowNumbers.range(0, slots.length);
    int[] same = all;
    for (int field = 0; field < replacements.width() && same.length > 0; field++) {
      Column stored = heap().column(field + 1, RowNumbers.compose(slots, same));
      same = identical(same, stored, replacements.column(field));
    }
    return RowNumbers.without(all, same);
  }

  /**
   * Those rows of {@code cells} that hold what is in their own place of {@code stored}. This is
   * stricter than equality, since equal wide cells may still print differently.
   */
  private static int[] identical(int[] rows, Column stored, Column cells) {
    RowNumbers identical = new RowNumbers(rows.length);
    for (int i = 0; i < rows.length; i++) {
      Object wide = stored.wide(i);
      if (stored.narrow(i) == cells.narrow(rows[i])
          && (wide instanceof String text
              ? text.equals(cells.wide(rows[i]))
              : wide == cells.wide(rows[i]))) {
        identical.add(rows[i]);
      }
    }
    return identical.toArray();
  }

  private Heap heap() {
    return storage.heap;
  }

  private PlainState in(Heap sibling) {
    return new PlainState(storage.with(sibling), visible, idLimit);
  }

  private Images images(int[] slots) {
    RowBatch stored = heap().rows(slots);
    return new Images(withoutIds(stored), stored.project(ID));
  }

  private RowBatch withHandles(int[] slots) {
    RowBatch handles = RowBatch.lazy(slots.length, 1, index -> handles(slots));
    return withoutIds(heap().rows(slots)).beside(handles);
  }

  private static RowBatch withoutIds(RowBatch stored) {
    return stored.project(RowNumbers.range(ID + 1, stored.width()));
  }

  private static Column handles(int[] slots) {
    long[] handles = new long[slots.length];
    for (int row = 0; row < slots.length; row++) {
      handles[row] = slots[row];
    }
    return Column.wrap(handles);
  }

  private static int[] slots(Column handles) {
    int[] slots = new int[handles.size()];
    for (int row = 0; row < slots.length; row++) {
      slots[row] = Math.toIntExact(handles.narrow(row));
    }
    return slots;
  }
}
