package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.REPEAT;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Up to {@link #MAX_SIZE} entries of twelve bytes each, plus room to grow.
 *
 * <p>Cache misses are most of an operation's cost, so the layout minimizes them. The last entry is
 * only in the node, so a key with one version needs no array. Each earlier entry is three
 * neighbouring ints of one array: the halves of its instant, and its mark. A search starts from a
 * guess, which is a few entries out where changes are spread evenly, and at worst walks over the
 * chunk.
 */
final class Chunk extends Timeline {
  private static final int[] NO_ENTRIES = {};

  static final int MAX_SIZE = 256;
  static final Chunk EMPTY = new Chunk(new Object());

  private static final int MIN_GROWTH = 2;
  private static final int MAX_GROWTH = 32;

  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int MARK = 2;
  private static final int STRIDE = 3;

  /** All entries but the last. */
  private int[] earlier = NO_ENTRIES;

  private long first;

  private Chunk(Object owner) {
    super(owner);
  }

  /** The entries of {@code source} from {@code from} on, with room for so many earlier ones. */
  private Chunk(Object owner, Chunk source, int from, int capacity) {
    super(owner);
    earlier = Arrays.copyOfRange(source.earlier, from * STRIDE, (from + capacity) * STRIDE);
    size = source.size - from;
    first = from == 0 ? source.first : source.instant(from);
    endLike(source);
    repeats = from == 0 ? source.repeats : source.countRepeats(from, source.size);
  }

  @Override
  long earlierInstant(int index) {
    int at = index * STRIDE;
    return (long) earlier[at + HIGH] << Integer.SIZE | Integer.toUnsignedLong(earlier[at + LOW]);
  }

  @Override
  int earlierMark(int index) {
    return earlier[index * STRIDE + MARK];
  }

  @Override
  int earlierFloor(long instant) {
    if (instant < first) {
      return -1;
    }
    double share = ((double) instant - first) / ((double) last - first);
    int index = (int) (share * (size - 1));
    while (instant(index) > instant) {
      index--;
    }
    while (instant(index + 1) <= instant) {
      index++;
    }
    return index;
  }

  @Override
  public int nextStart(int index) {
    int start = index;
    while (repeats > 0 && start < size && Mark.is(mark(start), REPEAT)) {
      start++;
    }
    return start;
  }

  @Override
  public int lastStart(int index) {
    int start = index;
    while (repeats > 0 && start >= 0 && Mark.is(mark(start), REPEAT)) {
      start--;
    }
    return start;
  }

  @Override
  public int touch() {
    int[] all = earlier;
    return all.length == 0 ? 0 : all[all.length >> 1] + all[all.length - 1];
  }

  @Override
  public Timeline mapSlots(IntUnaryOperator newSlot, Object editor) {
    Chunk copy = copy(editor);
    for (int i = 0; i < size; i++) {
      copy.replaceInPlace(i, Mark.withSlot(mark(i), newSlot.applyAsInt(Mark.slot(mark(i)))));
    }
    return copy;
  }

  @Override
  int matchingRun(int index, Timeline other, int otherIndex) {
    if (!(other instanceof Chunk chunk)) {
      return other.matchingRun(otherIndex, this, index);
    }
    int length = Math.min(size - 1 - index, chunk.size - 1 - otherIndex);
    if (length == 0) {
      return instant(index) == chunk.instant(otherIndex) && mark(index) == chunk.mark(otherIndex)
          ? 1
          : 0;
    }
    int mismatch =
        Arrays.mismatch(
            earlier,
            index * STRIDE,
            (index + length) * STRIDE,
            chunk.earlier,
            otherIndex * STRIDE,
            (otherIndex + length) * STRIDE);
    return mismatch < 0 ? length : mismatch / STRIDE;
  }

  @Override
  int height() {
    return 0;
  }

  @Override
  Chunk copy(Object editor) {
    return size == 0
        ? new Chunk(editor)
        : new Chunk(editor, this, 0, Math.min(size - 1 + MIN_GROWTH, MAX_SIZE));
  }

  /** A new node lies next to its new array, so reading both takes one cache miss. */
  @Override
  Timeline withRoom(Object editor) {
    return owner == editor && (size - 1) * STRIDE == earlier.length
        ? new Chunk(editor, this, 0, grownCapacity())
        : editableBy(editor);
  }

  @Override
  boolean isFull() {
    return size == MAX_SIZE;
  }

  /** A feed in order, or in reverse, leaves nearly full chunks behind instead of halves. */
  @Override
  Timeline splitOff(int index) {
    int cut = index == size ? size - 1 : index == 0 ? 1 : size / 2;
    Chunk later = new Chunk(owner, this, cut, capacityFor(size - cut));
    repeats -= later.repeats;
    truncate(cut);
    if (capacityFor(cut) * STRIDE < earlier.length) {
      earlier = Arrays.copyOf(earlier, capacityFor(cut) * STRIDE);
    }
    return later;
  }

  @Override
  void insertInPlace(int index, long instant, int mark) {
    if (index < size) {
      makeRoom();
      move(index, index + 1);
      store(index, instant, mark);
    } else {
      if (size > 0) {
        makeRoom();
        store(size - 1, last, lastMark);
      }
      last = instant;
      lastMark = mark;
    }
    if (index == 0) {
      first = instant;
    }
    size++;
    repeats += repeatsIn(mark);
  }

  @Override
  void replaceInPlace(int index, int mark) {
    repeats += repeatsIn(mark) - repeatsIn(mark(index));
    if (index == size - 1) {
      lastMark = mark;
    } else {
      earlier[index * STRIDE + MARK] = mark;
    }
  }

  @Override
  void removeInPlace(int from, int to) {
    repeats -= countRepeats(from, to);
    if (to == size) {
      truncate(from);
      return;
    }
    if (from == 0) {
      first = instant(to);
    }
    move(to, from);
    size -= to - from;
  }

  /** Grows the array in one step, as far as so many more entries need and a chunk allows. */
  void reserve(int count) {
    int length = Math.min(size - 1 + count, MAX_SIZE) * STRIDE;
    if (length > earlier.length) {
      earlier = Arrays.copyOf(earlier, length);
    }
  }

  /** Makes sure that the array can take one more entry. */
  private void makeRoom() {
    if ((size - 1) * STRIDE == earlier.length) {
      earlier = Arrays.copyOf(earlier, grownCapacity() * STRIDE);
    }
  }

  private int grownCapacity() {
    int stored = size - 1;
    return Math.min(stored + Math.min(Math.max(stored, MIN_GROWTH), MAX_GROWTH), MAX_SIZE);
  }

  private void store(int index, long instant, int mark) {
    int at = index * STRIDE;
    earlier[at + HIGH] = (int) (instant >> Integer.SIZE);
    earlier[at + LOW] = (int) instant;
    earlier[at + MARK] = mark;
  }

  /** Shifts the earlier entries from {@code from} on, so that they start at {@code to}. */
  private void move(int from, int to) {
    System.arraycopy(earlier, from * STRIDE, earlier, to * STRIDE, (size - 1 - from) * STRIDE);
  }

  /** Keeps the first {@code count} entries, of which there is at least one. */
  private void truncate(int count) {
    last = instant(count - 1);
    lastMark = mark(count - 1);
    size = count;
  }

  /** The next step of growth. */
  private static int capacityFor(int count) {
    return (count + MAX_GROWTH - 1) / MAX_GROWTH * MAX_GROWTH;
  }

  private int countRepeats(int from, int to) {
    int count = 0;
    for (int i = from; i < to && count < repeats; i++) {
      count += repeatsIn(mark(i));
    }
    return count;
  }

  private static int repeatsIn(int mark) {
    return Mark.is(mark, REPEAT) ? 1 : 0;
  }
}
