package dev.varve.engine.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A version. */
record Row(int key, long from, long to, Item item) {
  static final long OPEN = Long.MAX_VALUE;

  static List<Row> sorted(Collection<Row> rows) {
    return rows.stream()
        .sorted(Comparator.comparingInt(Row::key).thenComparingLong(Row::from))
        .toList();
  }

  List<Long> identity() {
    return List.of((long) key, from);
  }

  Row moved(int keyShift, long timeShift) {
    return new Row(key + keyShift, from + timeShift, to == OPEN ? OPEN : to + timeShift, item);
  }

  boolean overlaps(Row other) {
    return overlaps(other.key, other.from, other.to);
  }

  boolean overlaps(int otherKey, long otherFrom, long otherTo) {
    return key == otherKey && from < otherTo && otherFrom < to;
  }

  @Override
  public String toString() {
    return key + ":" + item + "[" + from + "," + (to == OPEN ? "" : to) + ")";
  }
}
