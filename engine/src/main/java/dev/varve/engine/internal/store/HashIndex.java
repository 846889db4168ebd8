package dev.varve.engine.internal.store;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RadixSort;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the slots of a heap by the cells of some fields.
 *
 * <p>The index holds exactly the slots of the state that last used it, and moves to the next
 * caller's state by the difference between the two. So it needs nothing from writers, rollbacks or
 * time travel, its upkeep follows the change, and a probe never meets a dead row.
 *
 * <p>The slots of one key are a doubly linked list, so any of them is unlinked in constant time.
 */
final class HashIndex {
  private static final int END = KeyTable.ABSENT;

  /** Above one found slot in this many, a bitmap orders them faster than sorting does. */
  private static final int SPARSE = 512;

  private final Heap heap;
  private final int[] fields;

  private KeyTable keys;
  private SlotSet indexed = SlotSet.EMPTY;
  private int[] heads = {};
  private int[] next = {};

  /** The slot before, or for the head of a list the complement of its key's number. */
  private int[] previous = {};

  HashIndex(Heap heap, int[] fields) {
    this.heap = heap;
    this.fields = fields;
    this.keys = new KeyTable(fields.length);
  }

  /** Those of the visible slots that hold one of the distinct keys, ascending. */
  int[] find(SlotSet visible, RowBatch wanted) {
    Column[] key = wanted.columns();
    RowNumbers found = new RowNumbers(wanted.size());
    synchronized (this) {
      moveTo(visible);
      int[] links = keys.findAll(key, 0, wanted.size());
      int count = follow(heads, links, dropEnds(links, links.length));
      while (count > 0) {
        found.addAll(links, count);
        count = follow(next, links, count);
      }
    }
    return ascending(found.toArray(), visible.size());
  }

  /**
   * Takes one step along each of so many lists, and tells how many go on. Walking them side by side
   * lets their cache misses overlap.
   */
  private static int follow(int[] successors, int[] links, int count) {
    for (int i = 0; i < count; i++) {
      links[i] = successors[links[i]];
    }
    return dropEnds(links, count);
  }

  private static int dropEnds(int[] links, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (links[i] != END) {
        links[kept++] = links[i];
      }
    }
    return kept;
  }

  private void moveTo(SlotSet visible) {
    if (visible == indexed) {
      return;
    }
    boolean moved = false;
    try {
      for (int slot : indexed.notIn(visible)) {
        unlink(slot);
      }
      link(visible.notIn(indexed));
      moved = true;
    } finally {
      // Running out of memory half way must not leave lists that give wrong answers.
      indexed = moved ? visible : SlotSet.EMPTY;
      if (!moved) {
        keys = new KeyTable(fields.length);
      }
    }
  }

  private void link(int[] slots) {
    if (slots.length == 0) {
      return;
    }
    next = withRoom(next, slots[slots.length - 1]);
    previous = withRoom(previous, slots[slots.length - 1]);
    Column[] key = heap.rows(slots).project(fields).columns();
    int known = keys.size();
    int[] numbers = keys.addAll(key, slots.length);
    heads = withRoom(heads, keys.size() - 1);
    Arrays.fill(heads, known, keys.size(), END);
    for (int row = 0; row < slots.length; row++) {
      int number = numbers[row];
      int slot = slots[row];
      int head = heads[number];
      next[slot] = head;
      previous[slot] = ~number;
      if (head != END) {
        previous[head] = slot;
      }
      heads[number] = slot;
    }
  }

  private void unlink(int slot) {
    int before = previous[slot];
    int after = next[slot];
    if (before < 0) {
      heads[~before] = after;
    } else {
      next[before] = after;
    }
    if (after != END) {
      previous[after] = before;
    }
  }

  private static int[] withRoom(int[] array, int index) {
    return index < array.length ? array : Arrays.copyOf(array, index + index / 2 + 8);
  }

  private static int[] ascending(int[] slots, int outOf) {
    if (slots.length < outOf / SPARSE) {
      return RowNumbers.compose(slots, RadixSort.order(slots));
    }
    BitSet bitmap = new BitSet(outOf);
    for (int slot : slots) {
      bitmap.set(slot);
    }
    return RowNumbers.of(bitmap);
  }
}
