package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.REPEAT;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Up to {@link #MAX_SIZE} entries of twelve bytes each, plus room to grow.
 *
 * <p>Cache misses are most of an operation's cost, so the layout minimizes them. An entry is three
 * neighbouring ints of one array: the halves of its instant, and its mark. The first and last
 * instants are also kept here, so an append needs no search, and any other search starts from a
 * guess: a few entries out where changes are spread evenly, and at worst a walk over the chunk.
 */
final class Chunk extends Timeline {
  static final int MAX_SIZE = 256;
  static final Chunk EMPTY = new Chunk(new Object(), new int[0], 0);

  private static final int MIN_GROWTH = 2;
  private static final int MAX_GROWTH = 32;

  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int MARK = 2;
  private static final int STRIDE = 3;

  private int[] entries;
  private long first;
  private long last;

  private Chunk(Object owner, int[] entries, int size) {
    super(owner);
    this.entries = entries;
    this.size = size;
    updateBounds();
  }

  @Override
  public long instant(int index) {
    int at = index * STRIDE;
    return (long) entries[at + HIGH] << Integer.SIZE | Integer.toUnsignedLong(entries[at + LOW]);
  }

  @Override
  public int mark(int index) {
    return entries[index * STRIDE + MARK];
  }

  @Override
  public int floor(long instant) {
    if (instant >= last) {
      return size - 1;
    }
    if (instant < first) {
      return -1;
    }
    return search(instant);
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
    int mismatch =
        Arrays.mismatch(
            entries,
            index * STRIDE,
            size * STRIDE,
            chunk.entries,
            otherIndex * STRIDE,
            chunk.size * STRIDE);
    return mismatch < 0 ? size - index : mismatch / STRIDE;
  }

  @Override
  int height() {
    return 0;
  }

  @Override
  Chunk copy(Object editor) {
    int capacity = Math.min(size + MIN_GROWTH, MAX_SIZE);
    Chunk copy = new Chunk(editor, Arrays.copyOf(entries, capacity * STRIDE), size);
    copy.repeats = repeats;
    return copy;
  }

  @Override
  boolean isFull() {
    return size == MAX_SIZE;
  }

  /** A feed in order, or in reverse, leaves nearly full chunks behind instead of halves. */
  @Override
  Timeline splitOff(int index) {
    int cut = index == size ? size - 1 : index == 0 ? 1 : size / 2;
    Chunk later = new Chunk(owner, slice(cut, size), size - cut);
    later.repeats = countRepeats(cut, size);
    repeats -= later.repeats;
    entries = index == size ? entries : slice(0, cut);
    size = cut;
    updateBounds();
    return later;
  }

  @Override
  void insertInPlace(int index, long instant, int mark) {
    if (size * STRIDE == entries.length) {
      int capacity = Math.min(size + Math.min(Math.max(size, MIN_GROWTH), MAX_GROWTH), MAX_SIZE);
      entries = Arrays.copyOf(entries, capacity * STRIDE);
    }
    if (index < size) {
      move(index, index + 1);
    } else {
      last = instant;
    }
    if (index == 0) {
      first = instant;
    }
    int at = index * STRIDE;
    entries[at + HIGH] = (int) (instant >> Integer.SIZE);
    entries[at + LOW] = (int) instant;
    entries[at + MARK] = mark;
    size++;
    repeats += repeatsIn(mark);
  }

  @Override
  void replaceInPlace(int index, int mark) {
    repeats += repeatsIn(mark) - repeatsIn(mark(index));
    entries[index * STRIDE + MARK] = mark;
  }

  @Override
  void removeInPlace(int from, int to) {
    repeats -= countRepeats(from, to);
    move(to, from);
    size -= to - from;
    updateBounds();
  }

  /** The floor of an instant in {@code [first, last)}. */
  private int search(long instant) {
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

  /** Shifts the entries from {@code from} on, so that they start at {@code to}. */
  private void move(int from, int to) {
    System.arraycopy(entries, from * STRIDE, entries, to * STRIDE, (size - from) * STRIDE);
  }

  /** The entries of a range, in an array that is theirs and whose size is a step of growth. */
  private int[] slice(int from, int to) {
    int capacity = (to - from + MAX_GROWTH - 1) / MAX_GROWTH * MAX_GROWTH;
    return Arrays.copyOfRange(entries, from * STRIDE, (from + capacity) * STRIDE);
  }

  private void updateBounds() {
    if (size > 0) {
      first = instant(0);
      last = instant(size - 1);
    }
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
