package dev.varve.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * Numbers keys in order of first appearance. It is an open-addressed table whose slots hold a key's
 * hash beside its number, so a lookup follows no node and unboxes nothing.
 */
final class KeyNumbers<K> {
  static final int ABSENT = -1;

  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final long EMPTY = 0;

  private final List<K> keys = new ArrayList<>();
  private long[] slots = new long[16];

  int size() {
    return keys.size();
  }

  K get(int number) {
    return keys.get(number);
  }

  /** The key's number, or {@link #ABSENT}. */
  int find(K key) {
    return numberIn(slots[locate(key, key.hashCode())]);
  }

  /** The key's number; it is added if it is new. */
  int add(K key) {
    int hash = key.hashCode();
    int at = locate(key, hash);
    if (slots[at] != EMPTY) {
      return numberIn(slots[at]);
    }
    keys.add(key);
    slots[at] = (long) hash << Integer.SIZE | keys.size();
    if (2 * keys.size() > slots.length) {
      rehash(2 * slots.length);
    }
    return keys.size() - 1;
  }

  /** Forgets the keys that were added after the first {@code count}. */
  void truncate(int count) {
    if (count < keys.size()) {
      keys.subList(count, keys.size()).clear();
      rehash(slots.length);
    }
  }

  private int locate(K key, int hash) {
    int mask = slots.length - 1;
    for (int at = home(hash, mask); ; at = (at + 1) & mask) {
      long slot = slots[at];
      if (slot == EMPTY) {
        return at;
      }
      if (hashIn(slot) == hash) {
        K candidate = keys.get(numberIn(slot));
        if (candidate == key || key.equals(candidate)) {
          return at;
        }
      }
    }
  }

  private void rehash(int capacity) {
    long[] fresh = new long[capacity];
    int mask = capacity - 1;
    for (long slot : slots) {
      if (slot != EMPTY && numberIn(slot) < keys.size()) {
        int at = home(hashIn(slot), mask);
        while (fresh[at] != EMPTY) {
          at = (at + 1) & mask;
        }
        fresh[at] = slot;
      }
    }
    slots = fresh;
  }

  private static int home(int hash, int mask) {
    return (hash * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
  }

  private static int hashIn(long slot) {
    return (int) (slot >>> Integer.SIZE);
  }

  private static int numberIn(long slot) {
    return (int) slot - 1;
  }
}
