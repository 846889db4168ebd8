package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.engine.internal.column.Column.NO_ROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Append-only columnar storage, in which a row is known by its <i>slot</i> number.
 *
 * <p>A slot never changes, so all states and transactions of a table can share one heap, each
 * knowing which slots are its own. Any thread may append or read. Nothing is freed: an owner with
 * too many dead slots copies the live ones to a new heap.
 *
 * <p>Altering a field gives a <i>sibling</i>: a heap that shares the other fields and the numbering
 * of slots. A sibling reads the slots that existed when it was made, and those appended through it.
 */
public final class Heap {
  /** Shared by siblings, and the monitor for appending. */
  private final AtomicInteger slots;

  /** Shared by siblings and branches. */
  private final Object numbering;

  private final HeapField[] fields;

  public Heap(int width) {
    this(new AtomicInteger(), new Object(), new HeapField[width]);
    Arrays.setAll(fields, field -> new HeapField(null));
  }

  private Heap(AtomicInteger slots, Object numbering, HeapField[] fields) {
    this.numbering = numbering;
    this.slots = slots;
    this.fields = fields;
  }

  public int width() {
    return fields.length;
  }

  /** How many slots have been used, dead or alive. */
  public int size() {
    return slots.get();
  }

  /** Whether a slot number means the same row in both heaps, if neither branched off before it. */
  public boolean sharesSlotsWith(Heap other) {
    return numbering == other.numbering;
  }

  /** A heap that shares the present slots, and numbers and stores later ones by itself. */
  public Heap branch() {
    synchronized (slots) {
      HeapField[] branched = new HeapField[fields.length];
      Arrays.setAll(branched, field -> fields[field].branch(size()));
      return new Heap(new AtomicInteger(size()), numbering, branched);
    }
  }

  /**
   * Puts rows in consecutive new slots, and gives the first. Rows that lack the last fields, having
   * been made before those were added, get their defaults.
   */
  public int append(RowBatch rows) {
    return append(0, rows, first -> {});
  }

  /** Like {@link #append}, for rows that lack the first field. It gets consecutive numbers. */
  int appendNumbered(long firstNumber, RowBatch rows) {
    return append(1, rows, first -> fields[0].writeSequence(first, firstNumber, rows.size()));
  }

  /** Writes the fields from {@code firstField} on, and has {@code others} write those before it. */
  private int append(int firstField, RowBatch rows, IntConsumer others) {
    int given = firstField + rows.width();
    checkArgument(given <= width(), "%s columns for %s fields", given, width());
    Column[] columns = rows.columns();
    if (!rows.isEmpty()) {
      MemoryReserve.require();
    }
    synchronized (slots) {
      int first = slots.get();
      slots.set(Math.addExact(first, rows.size()));
      others.accept(first);
      for (int field = firstField; field < fields.length; field++) {
        Column cells =
            field < given ? columns[field - firstField] : fields[field].defaults(rows.size());
        fields[field].write(first, cells, 0, rows.size());
      }
      return first;
    }
  }

  /** The cell if it is narrow, otherwise {@link Column#NOT_NARROW}. */
  public long narrow(int field, int slot) {
    return fields[field].narrow(slot);
  }

  /** The cell as a {@link Long}, a wide object or null. */
  public @Nullable Object get(int field, int slot) {
    long value = narrow(field, slot);
    return value == NOT_NARROW ? fields[field].wide(slot) : Long.valueOf(value);
  }

  /** One field of the given slots, which may repeat or be {@link Column#NO_ROW}. */
  public Column column(int field, int[] slots) {
    return fields[field].pick(slots);
  }

  /** The given slots, which may repeat or be {@link Column#NO_ROW}, read on demand. */
  public RowBatch rows(int[] slots) {
    RowBatch all =
        new RowBatch(size(), width()) {
          @Override
          protected Column load(int field) {
            return fields[field].range(0, size());
          }

          @Override
          protected Column load(int field, int[] rows) {
            return fields[field].pick(rows);
          }
        };
    return all.pick(slots);
  }

  /** Consecutive slots, read on demand. */
  public RowBatch rows(int first, int count) {
    return new RowBatch(count, width()) {
      @Override
      protected Column load(int field) {
        return fields[field].range(first, count);
      }

      @Override
      protected Column load(int field, int[] rows) {
        Column all = fields[field].remembered(first, count);
        return all != null
            ? all.pick(rows)
            : fields[field].pick(first == 0 ? rows : shift(rows, first));
      }
    };
  }

  /** A sibling with one more field, which holds {@code cell} in all present slots. */
  public Heap addField(@Nullable Object cell) {
    HeapField[] wider = Arrays.copyOf(fields, width() + 1);
    wider[width()] = new HeapField(cell);
    return new Heap(slots, numbering, wider);
  }

  /** A sibling in which a field is null in all present slots. */
  public Heap clearField(int field) {
    return replaceField(field, new int[0], Column.nulls(0));
  }

  /** A sibling in which a field holds {@code cells} in the given slots, and null in the others. */
  public Heap replaceField(int field, int[] slots, Column cells) {
    HeapField replacement = new HeapField(null);
    replacement.reserve(size());
    for (int row = 0; row < slots.length; row++) {
      replacement.write(slots[row], cells, row, 1);
    }
    HeapField[] replaced = fields.clone();
    replaced[field] = replacement;
    return new Heap(this.slots, numbering, replaced);
  }

  static int[] shift(int[] rows, int distance) {
    int[] shifted = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      shifted[i] = rows[i] == NO_ROW ? NO_ROW : rows[i] + distance;
    }
    return shifted;
  }
}
