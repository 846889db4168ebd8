package dev.varve.engine.internal.column;

import java.util.Arrays;

/**
 * Numbers the distinct keys that it is shown 0, 1, 2 and so on, in order of first appearance. A key
 * is one cell from each of several columns, and null equals null.
 *
 * <p>It is an open-addressed hash table whose slots hold a key's hash beside its number, so that a
 * miss rarely reads a key and growing never does. Any number of threads may {@link #find} while
 * none adds.
 */
public final class KeyTable {
  /** What {@link #find} gives for a key that was never added. */
  public static final int ABSENT = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long EMPTY = 0;
  private static final int BLOCK = 512;

  /** Up to this many rows, room for all to be distinct is cheaper than growing step by step. */
  private static final int MAX_EXPECTED_KEYS = 1 << 11;

  private ColumnBuilder[] keys;
  private long[] slots = new long[16];
  private int size;

  public KeyTable(int width) {
    keys = new ColumnBuilder[width];
    for (int column = 0; column < width; column++) {
      keys[column] = new ColumnBuilder(0);
    }
  }

  /** How many distinct keys there are. */
  public int size() {
    return size;
  }

  /** The keys so far, each in the row that is its number. Later additions leave it valid. */
  public RowBatch keys() {
    return RowBatch.of(size, ColumnBuilder.buildAll(keys));
  }

  /** The number of the key in the given row, or {@link #ABSENT}. */
  public int find(Column[] key, int row) {
    return numberIn(slots[locate(hash(key, row), key, row)]);
  }

  /** The number of the key in the given row, which is added if it is new. */
  public int add(Column[] key, int row) {
    return add(hash(key, row), key, row);
  }

  private int add(int hash, Column[] key, int row) {
    int at = locate(hash, key, row);
    if (slots[at] != EMPTY) {
      return numberIn(slots[at]);
    }
    for (int column = 0; column < keys.length; column++) {
      keys[column].addFrom(key[column], row);
    }
    slots[at] = (long) hash << 32 | ++size;
    if (size * 2 > slots.length) {
      grow(slots.length * 2);
    }
    return size - 1;
  }

  /** The number of the key in each row of a range, or {@link #ABSENT}. */
  public int[] findAll(Column[] key, int from, int to) {
    return resolveAll(key, from, to, false);
  }

  /** The number of the key in each of the first {@code count} rows, adding the new ones. */
  public int[] addAll(Column[] key, int count) {
    if (keys.length == 0 && count > 0) {
      add(key, 0);
      return new int[count];
    }
    int capacity = 4 * Integer.highestOneBit(Math.min(count, MAX_EXPECTED_KEYS));
    if (size == 0 && count > 0 && count <= MAX_EXPECTED_KEYS) {
      return addFirst(key, count, new long[capacity]);
    }
    if (capacity > slots.length) {
      grow(capacity);
    }
    return resolveAll(key, 0, count, true);
  }

  /** Fills an empty table. Rows are compared where they lie, and the distinct ones then copied. */
  private int[] addFirst(Column[] key, int count, long[] fresh) {
    int[] numbers = new int[count];
    hashBlock(key, 0, count, numbers);
    int[] firstRows = new int[count];
    int distinct = 0;
    int mask = fresh.length - 1;
    for (int row = 0; row < count; row++) {
      int hash = numbers[row];
      int at = hash & mask;
      while (fresh[at] != EMPTY
          && !(hashIn(fresh[at]) == hash && same(key, firstRows[numberIn(fresh[at])], row))) {
        at = (at + 1) & mask;
      }
      if (fresh[at] == EMPTY) {
        firstRows[distinct] = row;
        fresh[at] = (long) hash << 32 | ++distinct;
      }
      numbers[row] = numberIn(fresh[at]);
    }
    keys = copies(key, Arrays.copyOf(firstRows, distinct));
    slots = fresh;
    size = distinct;
    return numbers;
  }

  private static ColumnBuilder[] copies(Column[] key, int[] rows) {
    ColumnBuilder[] copies = new ColumnBuilder[key.length];
    for (int column = 0; column < key.length; column++) {
      copies[column] = new ColumnBuilder(rows.length);
      copies[column].addAll(key[column].pick(rows));
    }
    return copies;
  }

  private static boolean same(Column[] key, int row, int other) {
    for (Column column : key) {
      if (!column.sameCell(row, column, other)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Looking keys up one by one waits for memory twice for each. So rows go a block at a time
   * through loops that only load, whose cache misses overlap: the first slot of each row, then the
   * key that it names. That settles most rows, and leaves the slots of the others in the cache.
   */
  private int[] resolveAll(Column[] key, int from, int to, boolean adding) {
    int[] numbers = new int[to - from];
    int[] hashes = new int[Math.min(BLOCK, numbers.length)];
    for (int done = 0; done < numbers.length; done += BLOCK) {
      int count = Math.min(BLOCK, numbers.length - done);
      hashBlock(key, from + done, count, hashes);
      guessBlock(hashes, count, numbers, done);
      for (int column = 0; column < keys.length; column++) {
        confirmBlock(keys[column], key[column], from, numbers, done, done + count);
      }
      settleBlock(key, from + done, hashes, count, numbers, done, adding);
    }
    return numbers;
  }

  private static void hashBlock(Column[] key, int firstRow, int count, int[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(key, firstRow + i);
    }
  }

  private void guessBlock(int[] hashes, int count, int[] numbers, int offset) {
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      long slot = slots[hashes[i] & mask];
      int difference = hashIn(slot) ^ hashes[i];
      // Any difference sets every bit, which is ABSENT. A branch here would stall the loads.
      numbers[offset + i] = numberIn(slot) | ((difference | -difference) >> 31);
    }
  }

  private static void confirmBlock(
      ColumnBuilder known, Column cells, int firstRow, int[] numbers, int from, int to) {
    for (int i = from; i < to; i++) {
      if (numbers[i] != ABSENT && !known.sameCell(numbers[i], cells, firstRow + i)) {
        numbers[i] = ABSENT;
      }
    }
  }

  private void settleBlock(
      Column[] key,
      int firstRow,
      int[] hashes,
      int count,
      int[] numbers,
      int offset,
      boolean adding) {
    for (int i = 0; i < count; i++) {
      if (numbers[offset + i] == ABSENT) {
        numbers[offset + i] =
            adding
                ? add(hashes[i], key, firstRow + i)
                : numberIn(slots[locate(hashes[i], key, firstRow + i)]);
      }
    }
  }

  /** The slot that holds the key, or the empty one where it belongs. */
  private int locate(int hash, Column[] key, int row) {
    int mask = slots.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      long slot = slots[at];
      if (slot == EMPTY || (hashIn(slot) == hash && matches(numberIn(slot), key, row))) {
        return at;
      }
    }
  }

  private boolean matches(int number, Column[] key, int row) {
    for (int column = 0; column < keys.length; column++) {
      if (!keys[column].sameCell(number, key[column], row)) {
        return false;
      }
    }
    return true;
  }

  private void grow(int capacity) {
    long[] larger = new long[capacity];
    int mask = larger.length - 1;
    for (long slot : slots) {
      if (slot != EMPTY) {
        int at = hashIn(slot) & mask;
        while (larger[at] != EMPTY) {
          at = (at + 1) & mask;
        }
        larger[at] = slot;
      }
    }
    slots = larger;
  }

  /** A well-mixed hash of the key in the given row. */
  public static int hash(Column[] key, int row) {
    long hash = 0;
    for (Column column : key) {
      hash = (hash + column.hash(row)) * GOLDEN_RATIO;
      hash ^= hash >>> 32;
    }
    return (int) ((hash * GOLDEN_RATIO) >>> 32);
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> 32);
  }

  private static int numberIn(long slot) {
    return (int) slot - 1;
  }
}
