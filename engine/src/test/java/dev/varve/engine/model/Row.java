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

  boolean overlaps(int otherKey, long otherFrom, long otherTo) {
    return key == otherKey && from < otherTo && otherFrom < to;
  }

  @Override
  public String toString() {
    return key + ":" + item + "[" + from + "," + (to == OPEN ? "" : to) + ")";
  }
}
