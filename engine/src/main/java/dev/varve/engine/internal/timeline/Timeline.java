package dev.varve.engine.internal.timeline;

import java.util.function.IntUnaryOperator;

/**
 * A list of entries in order of time, each an instant and a {@link Mark}.
 *
 * <p>A short timeline is one {@link Chunk} of primitive arrays, and a long one is a B-tree of them.
 * Reading, and finding the ends of a run of repeats, cost O(log n); an edit also moves part of one
 * chunk. Every node also holds its last entry itself, so an append or a lookup of the present reads
 * nothing below the root.
 *
 * <p>Every edit names an <i>owner</i>, any object, and returns the edited timeline. Nodes made for
 * that owner change in place and all others are copied first. A timeline is therefore immutable
 * once its owner is retired, and a writer copies a chunk at most once.
 */
public abstract sealed class Timeline permits Chunk, Branch {
  /** The end of a version that has not ended. It is later than every instant. */
  public static final long OPEN = Long.MAX_VALUE;

  final Object owner;
  int size;

  /** How many entries are marked as repeats. */
  int repeats;

  long last;
  int lastMark;

  Timeline(Object owner) {
    this.owner = owner;
  }

  public static Timeline empty() {
    return Chunk.EMPTY;
  }

  public final int size() {
    return size;
  }

  public final boolean isEmpty() {
    return size == 0;
  }

  public final boolean hasRepeats() {
    return repeats > 0;
  }

  public final long instant(int index) {
    return index == size - 1 ? last : earlierInstant(index);
  }

  public final int mark(int index) {
    return index == size - 1 ? lastMark : earlierMark(index);
  }

  /** The last entry at or before the instant, or -1. */
  public final int floor(long instant) {
    return size == 0 || instant >= last ? size - 1 : earlierFloor(instant);
  }

  /** The first entry at or after the instant, or the size. */
  public final int ceiling(long instant) {
    return instant == Long.MIN_VALUE ? 0 : floor(instant - 1) + 1;
  }

  /** Whether {@code index}, which may be -1 or the size, is an entry at exactly that instant. */
  public final boolean isAt(int index, long instant) {
    return index >= 0 && index < size && instant(index) == instant;
  }

  public final boolean contains(long instant) {
    return isAt(floor(instant), instant);
  }

  /** The instant of an entry, or {@link #OPEN} just past the last. */
  public final long instantOrOpen(int index) {
    return index == size ? OPEN : instant(index);
  }

  /** The first entry at or after {@code index} that is not a repeat, or the size. */
  public abstract int nextStart(int index);

  /** The last entry at or before {@code index} that is not a repeat, or -1. */
  public abstract int lastStart(int index);

  /** Adds an entry at the given place, which must keep the instants in order. */
  public final Timeline insert(int index, long instant, int mark, Object editor) {
    Timeline root = withRoom(editor);
    if (root.isFull()) {
      root = new Branch(editor, new Timeline[] {root, root.splitOff(index)});
    }
    root.insertInPlace(index, instant, mark);
    return root;
  }

  public final Timeline replace(int index, int mark, Object editor) {
    Timeline root = editableBy(editor);
    root.replaceInPlace(index, mark);
    return root;
  }

  /** Removes the entries from {@code from} up to, and without, {@code to}. */
  public final Timeline remove(int from, int to, Object editor) {
    if (from == to) {
      return this;
    }
    if (to - from == size) {
      return empty();
    }
    Timeline root = editableBy(editor);
    root.removeInPlace(from, to);
    while (root instanceof Branch branch && branch.children.length == 1) {
      root = branch.children[0];
    }
    return root;
  }

  /** Reads the entries of a short timeline into the cache, and returns a number to be kept. */
  public int touch() {
    return 0;
  }

  /** A copy with every slot replaced, in order of time. */
  public abstract Timeline mapSlots(IntUnaryOperator newSlot, Object editor);

  /**
   * How many entries from {@code index} on equal those of {@code other} from {@code otherIndex} on.
   * It may stop short, but it is zero only if the first pair differs. Shared nodes are not read.
   */
  abstract int matchingRun(int index, Timeline other, int otherIndex);

  /** The instant of an entry other than the last. */
  abstract long earlierInstant(int index);

  /** The mark of an entry other than the last. */
  abstract int earlierMark(int index);

  /** The floor of an instant before the last. */
  abstract int earlierFloor(long instant);

  /** The number of levels above the chunks. */
  abstract int height();

  final Timeline editableBy(Object editor) {
    return owner == editor ? this : copy(editor);
  }

  /** Like {@link #editableBy}, before an insertion. */
  Timeline withRoom(Object editor) {
    return editableBy(editor);
  }

  final void endLike(Timeline other) {
    last = other.last;
    lastMark = other.lastMark;
  }

  abstract Timeline copy(Object editor);

  abstract boolean isFull();

  /** Makes room for an entry at {@code index} by moving the later part into a new node. */
  abstract Timeline splitOff(int index);

  /** The node must not be full. */
  abstract void insertInPlace(int index, long instant, int mark);

  abstract void replaceInPlace(int index, int mark);

  /** At least one entry must remain. */
  abstract void removeInPlace(int from, int to);
}
