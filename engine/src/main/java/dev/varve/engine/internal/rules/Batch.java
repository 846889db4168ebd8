package dev.varve.engine.internal.rules;

import dev.varve.engine.internal.column.Parallel;
import dev.varve.engine.internal.column.RadixSort;
import dev.varve.engine.internal.timeline.Mark;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Observations that arrive together, as parallel arrays of key numbers, instants and marks. */
public final class Batch {
  private static final int INSERTION_SORT_LIMIT = 24;

  final int size;
  final int[] keys;
  final long[] instants;
  final int[] marks;

  /** Copies the observations, in order of key and then instant. */
  public Batch(int[] keys, long[] instants, int[] marks) {
    size = keys.length;
    this.keys = new int[size];
    this.instants = new long[size];
    this.marks = new int[size];
    int[] order = RadixSort.order(keys);
    Parallel.forRanges(
        size,
        size,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            this.keys[i] = keys[order[i]];
            this.instants[i] = instants[order[i]];
            this.marks[i] = marks[order[i]];
          }
        });
    for (int from = 0, to; from < size; from = to) {
      to = endOfKey(from);
      sortByInstant(from, to);
    }
  }

  /** Replaces the slot of each observation that has one, in order. */
  public void mapSlots(IntUnaryOperator newSlot) {
    for (int i = 0; i < size; i++) {
      int slot = Mark.slot(marks[i]);
      marks[i] = Mark.withSlot(marks[i], slot == Mark.NO_SLOT ? slot : newSlot.applyAsInt(slot));
    }
  }

  /** Whether an observation is the last of its key. */
  boolean endsKey(int place) {
    return place + 1 == size || keys[place + 1] != keys[place];
  }

  /** Just past the observations that share a key with the given one. */
  int endOfKey(int from) {
    int to = from + 1;
    while (to < size && keys[to] == keys[from]) {
      to++;
    }
    return to;
  }

  /** Just past the observations that share key and instant with the given one. */
  int endOfTie(int from) {
    int to = from + 1;
    while (to < size && instants[to] == instants[from] && keys[to] == keys[from]) {
      to++;
    }
    return to;
  }

  /** How many different instants there are in a range of one key's observations. */
  int instantCount(int from, int to) {
    int count = 0;
    for (int i = from; i < to; i = endOfTie(i)) {
      count++;
    }
    return count;
  }

  /** A stable merge sort, which is linear on a feed that is already in order. */
  private void sortByInstant(int from, int to) {
    if (to - from <= INSERTION_SORT_LIMIT) {
      insertionSort(from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    sortByInstant(from, middle);
    sortByInstant(middle, to);
    if (instants[middle - 1] <= instants[middle]) {
      return;
    }
    long[] leftInstants = Arrays.copyOfRange(instants, from, middle);
    int[] leftMarks = Arrays.copyOfRange(marks, from, middle);
    for (int left = 0, right = middle, out = from; left < leftInstants.length; out++) {
      if (right < to && instants[right] < leftInstants[left]) {
        instants[out] = instants[right];
        marks[out] = marks[right++];
      } else {
        instants[out] = leftInstants[left];
        marks[out] = leftMarks[left++];
      }
    }
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long instant = instants[next];
      int mark = marks[next];
      int at = next;
      for (; at > from && instants[at - 1] > instant; at--) {
        instants[at] = instants[at - 1];
        marks[at] = marks[at - 1];
      }
      instants[at] = instant;
      marks[at] = mark;
    }
  }
}
