package dev.varve.engine.internal.timeline;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * An inner node of a long timeline: non-empty children of one height, searchable both by instant
 * and by position. A full child is split on the way down. A child that shrinks is not merged, only
 * dropped once empty, so the height follows the greatest size that the timeline has had.
 */
final class Branch extends Timeline {
  private static final int MAX_CHILDREN = 64;

  Timeline[] children;
  private long[] firstInstants;

  /** Where each child starts and the last one ends. Only differences from the first count. */
  private int[] offsets;

  /**
   * The child that was found last, where the next access nearly always falls. It is checked before
   * use, so readers on several threads may race on it.
   */
  private int hint;

  Branch(Object owner, Timeline[] children) {
    super(owner);
    this.children = children;
    this.firstInstants = new long[children.length];
    this.offsets = new int[children.length + 1];
    summarize();
  }

  private Branch(Object owner, Branch original) {
    super(owner);
    children = original.children.clone();
    firstInstants = original.firstInstants.clone();
    offsets = original.offsets.clone();
    size = original.size;
    repeats = original.repeats;
    endLike(original);
  }

  @Override
  long earlierInstant(int index) {
    int child = childAt(index);
    return children[child].instant(index - offset(child));
  }

  @Override
  int earlierMark(int index) {
    int child = childAt(index);
    return children[child].mark(index - offset(child));
  }

  @Override
  int earlierFloor(long instant) {
    if (instant < firstInstants[0]) {
      return -1;
    }
    int child = childAround(instant);
    hint = child;
    return offset(child) + children[child].floor(instant);
  }

  @Override
  public int nextStart(int index) {
    if (repeats == 0 || index == size) {
      return index;
    }
    for (int child = childAt(index); child < children.length; child++) {
      Timeline node = children[child];
      if (node.repeats < node.size) {
        int start = node.nextStart(Math.max(0, index - offset(child)));
        if (start < node.size) {
          return offset(child) + start;
        }
      }
    }
    return size;
  }

  @Override
  public int lastStart(int index) {
    if (repeats == 0 || index < 0) {
      return index;
    }
    for (int child = childAt(index); child >= 0; child--) {
      Timeline node = children[child];
      if (node.repeats < node.size) {
        int start = node.lastStart(Math.min(node.size - 1, index - offset(child)));
        if (start >= 0) {
          return offset(child) + start;
        }
      }
    }
    return -1;
  }

  @Override
  public Timeline mapSlots(IntUnaryOperator newSlot, Object editor) {
    Branch copy = new Branch(editor, this);
    Arrays.setAll(copy.children, child -> children[child].mapSlots(newSlot, editor));
    copy.endLikeLastChild();
    return copy;
  }

  @Override
  int matchingRun(int index, Timeline other, int otherIndex) {
    int taller = height() - other.height();
    if (taller < 0) {
      return other.matchingRun(otherIndex, this, index);
    }
    int child = childAt(index);
    int within = index - offset(child);
    if (taller > 0) {
      return children[child].matchingRun(within, other, otherIndex);
    }
    Branch twin = (Branch) other;
    int twinChild = twin.childAt(otherIndex);
    int twinWithin = otherIndex - twin.offset(twinChild);
    if (children[child] != twin.children[twinChild] || within != twinWithin) {
      return children[child].matchingRun(within, twin.children[twinChild], twinWithin);
    }
    while (child < children.length
        && twinChild < twin.children.length
        && children[child] == twin.children[twinChild]) {
      child++;
      twinChild++;
    }
    return offset(child) - index;
  }

  @Override
  int height() {
    return children[0].height() + 1;
  }

  @Override
  Timeline copy(Object editor) {
    return new Branch(editor, this);
  }

  @Override
  boolean isFull() {
    return children.length == MAX_CHILDREN;
  }

  @Override
  Timeline splitOff(int index) {
    int half = children.length / 2;
    Branch later = new Branch(owner, Arrays.copyOfRange(children, half, children.length));
    adopt(Arrays.copyOf(children, half));
    return later;
  }

  @Override
  void insertInPlace(int index, long instant, int mark) {
    int child = childAt(Math.max(0, index - 1));
    Timeline node = editableChild(child);
    if (node.isFull()) {
      split(child, index - offset(child));
      insertInPlace(index, instant, mark);
      return;
    }
    int repeatsBefore = node.repeats;
    node.insertInPlace(index - offset(child), instant, mark);
    repeats += node.repeats - repeatsBefore;
    if (index == 0) {
      firstInstants[0] = instant;
    }
    if (index == size) {
      endLike(node);
    }
    shiftAfter(child, 1);
  }

  @Override
  void replaceInPlace(int index, int mark) {
    int child = childAt(index);
    Timeline node = editableChild(child);
    int repeatsBefore = node.repeats;
    node.replaceInPlace(index - offset(child), mark);
    repeats += node.repeats - repeatsBefore;
    if (index == size - 1) {
      endLike(node);
    }
  }

  @Override
  void removeInPlace(int from, int to) {
    int first = childAt(from);
    if (to <= offset(first + 1) && to - from < children[first].size) {
      removeWithin(first, from - offset(first), to - offset(first));
      return;
    }
    Timeline[] kept = new Timeline[children.length];
    int count = 0;
    for (int child = 0; child < children.length; child++) {
      int low = Math.max(from, offset(child)) - offset(child);
      int high = Math.min(to, offset(child + 1)) - offset(child);
      if (high - low < children[child].size) {
        if (low < high) {
          editableChild(child).removeInPlace(low, high);
        }
        kept[count++] = children[child];
      }
    }
    adopt(Arrays.copyOf(kept, count));
  }

  private void removeWithin(int child, int from, int to) {
    Timeline node = editableChild(child);
    int repeatsBefore = node.repeats;
    node.removeInPlace(from, to);
    repeats += node.repeats - repeatsBefore;
    firstInstants[child] = node.instant(0);
    shiftAfter(child, from - to);
    endLikeLastChild();
  }

  /** Moves the positions after a child, or else those up to it the other way, if they are fewer. */
  private void shiftAfter(int child, int distance) {
    if (child < children.length / 2) {
      for (int earlier = 0; earlier <= child; earlier++) {
        offsets[earlier] -= distance;
      }
    } else {
      for (int later = child + 1; later < offsets.length; later++) {
        offsets[later] += distance;
      }
    }
    size += distance;
  }

  /** Splits a child without reading its siblings. */
  private void split(int child, int index) {
    Timeline later = children[child].splitOff(index);
    int at = child + 1;
    int moved = children.length - at;
    children = Arrays.copyOf(children, children.length + 1);
    firstInstants = Arrays.copyOf(firstInstants, children.length);
    offsets = Arrays.copyOf(offsets, children.length + 1);
    System.arraycopy(children, at, children, at + 1, moved);
    System.arraycopy(firstInstants, at, firstInstants, at + 1, moved);
    System.arraycopy(offsets, at, offsets, at + 1, moved + 1);
    children[at] = later;
    firstInstants[at] = later.instant(0);
    offsets[at] = offsets[child] + children[child].size;
  }

  private Timeline editableChild(int child) {
    if (children[child].owner != owner) {
      children[child] = children[child].copy(owner);
    }
    return children[child];
  }

  private int offset(int child) {
    return offsets[child] - offsets[0];
  }

  private int childAt(int index) {
    int child = hint;
    return index >= offset(child) && index < offset(child + 1) ? child : findChildAt(index);
  }

  private int findChildAt(int index) {
    int low = 0;
    for (int high = children.length; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (offset(middle) <= index) {
        low = middle;
      } else {
        high = middle;
      }
    }
    hint = low;
    return low;
  }

  /** The last child that starts at or before the instant. The first one does. */
  private int childAround(long instant) {
    int low = 0;
    int high = firstInstants.length - 1;
    if (firstInstants[high] <= instant) {
      return high;
    }
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (firstInstants[middle] <= instant) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void adopt(Timeline[] nodes) {
    children = nodes;
    firstInstants = new long[nodes.length];
    offsets = new int[nodes.length + 1];
    hint = 0;
    summarize();
  }

  private void summarize() {
    repeats = 0;
    for (int child = 0; child < children.length; child++) {
      firstInstants[child] = children[child].instant(0);
      offsets[child + 1] = offsets[child] + children[child].size;
      repeats += children[child].repeats;
    }
    size = offsets[children.length];
    endLikeLastChild();
  }

  private void endLikeLastChild() {
    endLike(children[children.length - 1]);
  }
}
