package dev.varve.engine.internal.history;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a table's keys. Numbers are never taken back, so all states of a table share them,
 * and a key that a state has never met has an empty timeline there.
 *
 * <p>A clone or a fork of a large table borrows the first keys from the original's dictionary, and
 * numbers later ones by itself. A lender never borrows, so a lookup takes two steps at most.
 */
final class KeyDictionary {
  /** Fewer keys than this are copied rather than borrowed. */
  private static final int MIN_BORROWED = 256;

  private final @Nullable KeyDictionary lender;
  private final int borrowed;

  /** The keys after the borrowed ones. */
  private final KeyTable own;

  KeyDictionary(int width) {
    this(width, null, 0);
  }

  private KeyDictionary(int width, @Nullable KeyDictionary lender, int borrowed) {
    this.own = new KeyTable(width);
    this.lender = lender;
    this.borrowed = borrowed;
  }

  /** An independent dictionary that starts with the first keys of this one. */
  synchronized KeyDictionary branch(int keyCount) {
    RowBatch keys = own.keys();
    if (lender == null && keyCount >= MIN_BORROWED) {
      return new KeyDictionary(keys.width(), this, keyCount);
    }
    KeyDictionary branch = new KeyDictionary(keys.width(), lender, Math.min(borrowed, keyCount));
    branch.own.addAll(keys.columns(), keyCount - branch.borrowed);
    return branch;
  }

  synchronized int count() {
    return borrowed + own.size();
  }

  /** The number of each row's key, adding the new ones. */
  synchronized int[] add(Column[] key, int rows) {
    return lender == null ? own.addAll(key, rows) : resolve(lender, key, rows, own::add);
  }

  /** The number of each row's key, or {@link KeyTable#ABSENT}. */
  int[] find(RowBatch keys) {
    return find(keys.columns(), keys.size());
  }

  synchronized List<@Nullable Object> cells(int key) {
    return lender != null && key < borrowed ? lender.cells(key) : own.keys().row(key - borrowed);
  }

  private synchronized int[] find(Column[] key, int rows) {
    return lender == null ? own.findAll(key, 0, rows) : resolve(lender, key, rows, own::find);
  }

  /** Takes the numbers of the borrowed keys from the lender, and the others from a function. */
  private int[] resolve(
      KeyDictionary from, Column[] key, int rows, ToIntBiFunction<Column[], Integer> ownNumber) {
    int[] numbers = from.find(key, rows);
    for (int row = 0; row < rows; row++) {
      if (numbers[row] == KeyTable.ABSENT || numbers[row] >= borrowed) {
        int number = ownNumber.applyAsInt(key, row);
        numbers[row] = number == KeyTable.ABSENT ? number : borrowed + number;
      }
    }
    return numbers;
  }
}
