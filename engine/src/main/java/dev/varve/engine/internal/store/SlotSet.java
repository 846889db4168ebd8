package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import dev.varve.engine.internal.column.RowNumbers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of slots: a bitmap cut into leaves under a shallow tree.
 *
 * <p>A change copies only the paths to the leaves that it touches. Two related sets therefore share
 * all other nodes, and their difference is found without looking inside those.
 */
final class SlotSet {
  static final SlotSet EMPTY = new SlotSet(null, 0, 0);

  private static final int LEAF_SHIFT = 10;
  private static final int LEAF_WORDS = (1 << LEAF_SHIFT) / Long.SIZE;
  private static final int FAN_SHIFT = 4;
  private static final int FAN = 1 << FAN_SHIFT;
  private static final long[] NO_WORDS = new long[LEAF_WORDS];
  private static final Object[] NO_CHILDREN = new Object[FAN];

  /** A {@code long[]} at height 0, above that an array of nodes; null where there is no slot. */
  private final @Nullable Object root;

  private final int height;
  private final int size;

  private SlotSet(@Nullable Object root, int height, int size) {
    this.root = root;
    this.height = height;
    this.size = size;
  }

  int size() {
    return size;
  }

  /** With {@code count} consecutive slots more, none of which is present. */
  SlotSet plusRange(int first, int count) {
    if (count == 0) {
      return this;
    }
    int newHeight = heightFor(first + count - 1);
    Object filled = fill(rootAt(newHeight), newHeight, 0, first, first + count);
    return new SlotSet(filled, newHeight, size + count);
  }

  /** With more slots, ascending, none of which is present. */
  SlotSet plus(int[] slots) {
    return flip(slots, true);
  }

  /** Without some slots, ascending, all of which are present. */
  SlotSet minus(int[] slots) {
    return flip(slots, false);
  }

  /** The slots in ascending order. */
  int[] toArray() {
    return notIn(EMPTY);
  }

  /** The slots that the other set lacks, ascending. */
  int[] notIn(SlotSet other) {
    int common = Math.max(height, other.height);
    RowNumbers slots = new RowNumbers(Math.max(0, size - other.size));
    collect(rootAt(common), other.rootAt(common), common, 0, slots);
    return slots.toArray();
  }

  /** The lowest slot if the others follow it without a gap, otherwise -1. */
  int startOfRange() {
    if (root == null) {
      return 0;
    }
    int first = edge(root, height, 0, 1);
    return edge(root, height, 0, -1) - first + 1 == size ? first : -1;
  }

  private SlotSet flip(int[] slots, boolean adding) {
    if (slots.length == 0) {
      return this;
    }
    int newHeight = heightFor(slots[slots.length - 1]);
    Object flipped = flip(rootAt(newHeight), newHeight, slots, 0, slots.length, adding);
    return new SlotSet(flipped, newHeight, size + (adding ? slots.length : -slots.length));
  }

  private static @Nullable Object flip(
      @Nullable Object node, int height, int[] slots, int from, int to, boolean adding) {
    if (height == 0) {
      long[] words = copyOfLeaf(node);
      for (int i = from; i < to; i++) {
        int word = (slots[i] / Long.SIZE) % LEAF_WORDS;
        words[word] ^= 1L << slots[i];
        boolean present = (words[word] & 1L << slots[i]) != 0;
        checkArgument(present == adding, "Slot %s is stale or named twice", slots[i]);
      }
      return Arrays.equals(words, NO_WORDS) ? null : words;
    }
    Object[] children = copyOfBranch(node);
    int shift = shift(height - 1);
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && slots[end] >>> shift == slots[start] >>> shift) {
        end++;
      }
      int child = (slots[start] >>> shift) % FAN;
      children[child] = flip(children[child], height - 1, slots, start, end, adding);
    }
    return Arrays.equals(children, NO_CHILDREN) ? null : children;
  }

  private static Object fill(@Nullable Object node, int height, long base, long from, long to) {
    if (height == 0) {
      long[] words = copyOfLeaf(node);
      for (int word = 0; word < LEAF_WORDS; word++) {
        long start = base + (long) word * Long.SIZE;
        long low = Math.max(from - start, 0);
        long high = Math.min(to - start, Long.SIZE);
        if (low < high) {
          words[word] |= (-1L << low) & (-1L >>> (Long.SIZE - high));
        }
      }
      return words;
    }
    Object[] children = copyOfBranch(node);
    long span = 1L << shift(height - 1);
    for (int child = 0; child < FAN; child++) {
      long start = base + child * span;
      if (start < to && from < start + span) {
        children[child] = fill(children[child], height - 1, start, from, to);
      }
    }
    return children;
  }

  private static void collect(
      @Nullable Object node, @Nullable Object other, int height, int base, RowNumbers slots) {
    if (node == null || node == other) {
      return;
    }
    if (node instanceof long[] words) {
      long[] excluded = other == null ? NO_WORDS : (long[]) other;
      for (int word = 0; word < LEAF_WORDS; word++) {
        for (long bits = words[word] & ~excluded[word]; bits != 0; bits &= bits - 1) {
          slots.add(base + word * Long.SIZE + Long.numberOfTrailingZeros(bits));
        }
      }
      return;
    }
    Object[] children = (Object[]) node;
    Object[] excluded = other == null ? NO_CHILDREN : (Object[]) other;
    for (int child = 0; child < FAN; child++) {
      int start = base + (child << shift(height - 1));
      collect(children[child], excluded[child], height - 1, start, slots);
    }
  }

  /** The lowest slot under a node if {@code step} is 1, the highest if it is -1. */
  private static int edge(Object node, int height, int base, int step) {
    if (node instanceof long[] words) {
      int word = step > 0 ? 0 : LEAF_WORDS - 1;
      while (words[word] == 0) {
        word += step;
      }
      long bit = step > 0 ? Long.lowestOneBit(words[word]) : Long.highestOneBit(words[word]);
      return base + word * Long.SIZE + Long.numberOfTrailingZeros(bit);
    }
    Object[] children = (Object[]) node;
    int child = step > 0 ? 0 : FAN - 1;
    while (children[child] == null) {
      child += step;
    }
    return edge(children[child], height - 1, base + (child << shift(height - 1)), step);
  }

  /** The root as it would be in a tree of that height, which is no less than this one's. */
  private @Nullable Object rootAt(int newHeight) {
    Object node = root;
    for (int level = height; level < newHeight && node != null; level++) {
      Object[] parent = new Object[FAN];
      parent[0] = node;
      node = parent;
    }
    return node;
  }

  private int heightFor(int slot) {
    int needed = height;
    while ((long) slot >>> shift(needed) != 0) {
      needed++;
    }
    return needed;
  }

  /** A node of this height spans two to the power of this many slots. */
  private static int shift(int height) {
    return LEAF_SHIFT + height * FAN_SHIFT;
  }

  private static long[] copyOfLeaf(@Nullable Object node) {
    return node == null ? new long[LEAF_WORDS] : ((long[]) node).clone();
  }

  private static Object[] copyOfBranch(@Nullable Object node) {
    return node == null ? new Object[FAN] : ((Object[]) node).clone();
  }
}
