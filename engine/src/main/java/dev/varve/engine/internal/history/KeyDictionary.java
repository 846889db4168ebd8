package dev.varve.engine.internal.history;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a table's keys. Numbers are never taken back, so all states and clones share them,
 * and a key that a state has never met simply has an empty timeline there.
 */
final class KeyDictionary {
  private final KeyTable numbers;

  KeyDictionary(int width) {
    numbers = new KeyTable(width);
  }

  synchronized int count() {
    return numbers.size();
  }

  /** The number of each row's key, adding the new ones. */
  synchronized int[] add(Column[] key, int rows) {
    return numbers.addAll(key, rows);
  }

  /** The number of each row's key, or {@link KeyTable#ABSENT}. */
  int[] find(RowBatch keys) {
    Column[] key = keys.columns();
    synchronized (this) {
      return numbers.findAll(key, 0, keys.size());
    }
  }

  synchronized List<@Nullable Object> cells(int key) {
    return numbers.keys().row(key);
  }
}
