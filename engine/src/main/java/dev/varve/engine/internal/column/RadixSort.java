package dev.varve.engine.internal.column;

import com.google.common.math.IntMath;
import java.math.RoundingMode;

/** A stable sort by numbers that are not negative, in a few passes without comparisons. */
public final class RadixSort {
  private static final int MAX_DIGIT_BITS = 11;

  private RadixSort() {}

  /** The rows in order of their keys, and otherwise in the order given. */
  public static int[] order(int[] keys) {
    int greatest = 0;
    boolean sorted = true;
    for (int key : keys) {
      sorted &= key >= greatest;
      greatest = Math.max(greatest, key);
    }
    int[] order = RowNumbers.range(0, keys.length);
    if (sorted) {
      return order;
    }
    int[] spare = new int[keys.length];
    int bits = Math.min(IntMath.log2(keys.length, RoundingMode.CEILING), MAX_DIGIT_BITS);
    for (int shift = 0; (long) greatest >> shift > 0; shift += bits) {
      int[] next = orderByDigit(keys, shift, (1 << bits) - 1, order, spare);
      spare = order;
      order = next;
    }
    return order;
  }

  private static int[] orderByDigit(int[] keys, int shift, int mask, int[] rows, int[] ordered) {
    int[] places = new int[mask + 2];
    for (int key : keys) {
      places[(key >> shift & mask) + 1]++;
    }
    for (int digit = 1; digit <= mask; digit++) {
      places[digit] += places[digit - 1];
    }
    for (int row : rows) {
      ordered[places[keys[row] >> shift & mask]++] = row;
    }
    return ordered;
  }
}
