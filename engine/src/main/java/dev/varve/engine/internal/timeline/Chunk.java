package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.REPEAT;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Up to {@link #MAX_SIZE} entries in two parallel arrays: twelve bytes each, plus room to grow. */
final class Chunk extends Timeline {
  static final int MAX_SIZE = 128;
  static final Chunk EMPTY = new Chunk(new Object(), new long[0], new int[0]);

  private static final int MIN_GROWTH = 2;
  private static final int MAX_GROWTH = 32;

  private long[] instants;
  private int[] marks;

  private Chunk(Object owner, long[] instants, int[] marks) {
    super(owner);
    this.instants = instants;
    this.marks = marks;
  }

  @Override
  public long instant(int index) {
    return instants[index];
  }

  @Override
  public int mark(int index) {
    return marks[index];
  }

  @Override
  public int floor(long instant) {
    return floorIn(instants, size, instant);
  }

  @Override
  public int nextStart(int index) {
    int start = index;
    while (repeats > 0 && start < size && Mark.is(marks[start], REPEAT)) {
      start++;
    }
    return start;
  }

  @Override
  public int lastStart(int index) {
    int start = index;
    while (repeats > 0 && start >= 0 && Mark.is(marks[start], REPEAT)) {
      start--;
    }
    return start;
  }

  @Override
  public Timeline mapSlots(IntUnaryOperator newSlot, Object editor) {
    Chunk copy = copy(editor);
    for (int i = 0; i < size; i++) {
      copy.marks[i] = Mark.withSlot(marks[i], newSlot.applyAsInt(Mark.slot(marks[i])));
    }
    return copy;
  }

  @Override
  int matchingRun(int index, Timeline other, int otherIndex) {
    if (!(other instanceof Chunk chunk)) {
      return other.matchingRun(otherIndex, this, index);
    }
    int limit = Math.min(size - index, chunk.size - otherIndex);
    int run = 0;
    while (run < limit
        && instants[index + run] == chunk.instants[otherIndex + run]
        && marks[index + run] == chunk.marks[otherIndex + run]) {
      run++;
    }
    return run;
  }

  @Override
  int height() {
    return 0;
  }

  @Override
  Chunk copy(Object editor) {
    int capacity = Math.min(size + MIN_GROWTH, MAX_SIZE);
    Chunk copy =
        new Chunk(editor, Arrays.copyOf(instants, capacity), Arrays.copyOf(marks, capacity));
    copy.size = size;
    copy.repeats = repeats;
    return copy;
  }

  @Override
  boolean isFull() {
    return size == MAX_SIZE;
  }

  @Override
  Timeline splitOff() {
    int half = size / 2;
    Chunk later =
        new Chunk(
            owner, Arrays.copyOfRange(instants, half, size), Arrays.copyOfRange(marks, half, size));
    later.size = size - half;
    later.repeats = countRepeats(half, size);
    repeats -= later.repeats;
    size = half;
    resize(half);
    return later;
  }

  @Override
  void insertInPlace(int index, long instant, int mark) {
    if (size == instants.length) {
      resize(Math.min(size + Math.min(Math.max(size, MIN_GROWTH), MAX_GROWTH), MAX_SIZE));
    }
    if (index < size) {
      move(index, index + 1);
    }
    instants[index] = instant;
    marks[index] = mark;
    size++;
    repeats += repeatsIn(mark);
  }

  @Override
  void replaceInPlace(int index, int mark) {
    repeats += repeatsIn(mark) - repeatsIn(marks[index]);
    marks[index] = mark;
  }

  @Override
  void removeInPlace(int from, int to) {
    repeats -= countRepeats(from, to);
    move(to, from);
    size -= to - from;
  }

  /** Shifts the entries from {@code from} on, so that they start at {@code to}. */
  private void move(int from, int to) {
    System.arraycopy(instants, from, instants, to, size - from);
    System.arraycopy(marks, from, marks, to, size - from);
  }

  private void resize(int capacity) {
    instants = Arrays.copyOf(instants, capacity);
    marks = Arrays.copyOf(marks, capacity);
  }

  private int countRepeats(int from, int to) {
    int count = 0;
    for (int i = from; i < to && count < repeats; i++) {
      count += repeatsIn(marks[i]);
    }
    return count;
  }

  private static int repeatsIn(int mark) {
    return Mark.is(mark, REPEAT) ? 1 : 0;
  }
}
