package dev.varve.engine.internal.history;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a table's keys. Numbers are never taken back, so all states of a table share them,
 * and a key that a state has never met has an empty timeline there.
 *
 * <p>A clone or a fork borrows the first keys of its original, and copies them when it meets a new
 * one.
 */
final class KeyDictionary {
  private final KeyTable numbers;

  /** The dictionary whose first keys stand in for {@link #numbers}, until those are filled. */
  private @Nullable KeyDictionary lender;

  private final int borrowed;

  KeyDictionary(int width) {
    this(width, null, 0);
  }

  private KeyDictionary(int width, @Nullable KeyDictionary lender, int borrowed) {
    this.numbers = new KeyTable(width);
    this.lender = lender;
    this.borrowed = borrowed;
  }

  /** An independent dictionary that starts with the first keys of this one. */
  synchronized KeyDictionary branch(int keyCount) {
    return new KeyDictionary(numbers.keys().width(), lender == null ? this : lender, keyCount);
  }

  synchronized int count() {
    return lender == null ? numbers.size() : borrowed;
  }

  /** The number of each row's key, adding the new ones. */
  synchronized int[] add(Column[] key, int rows) {
    if (lender != null) {
      int[] found = find(key, rows);
      if (!Ints.contains(found, KeyTable.ABSENT)) {
        return found;
      }
      numbers.addAll(keys().columns(), borrowed);
      lender = null;
    }
    return numbers.addAll(key, rows);
  }

  /** The number of each row's key, or {@link KeyTable#ABSENT}. */
  int[] find(RowBatch keys) {
    return find(keys.columns(), keys.size());
  }

  List<@Nullable Object> cells(int key) {
    return keys().row(key);
  }

  private synchronized int[] find(Column[] key, int rows) {
    if (lender == null) {
      return numbers.findAll(key, 0, rows);
    }
    return Arrays.stream(lender.find(key, rows))
        .map(number -> number < borrowed ? number : KeyTable.ABSENT)
        .toArray();
  }

  private synchronized RowBatch keys() {
    return lender == null ? numbers.keys() : lender.keys();
  }
}
