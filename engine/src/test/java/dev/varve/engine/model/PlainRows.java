package dev.varve.engine.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Period writes as SQL:2011 defines them, on a bare list of rows. */
final class PlainRows implements Subject {
  private List<Row> rows;

  PlainRows(List<Row> rows) {
    this.rows = rows;
  }

  @Override
  public void apply(List<Fact> facts) {
    throw new UnsupportedOperationException("Bare rows hold no observations");
  }

  @Override
  public void applySnapshot(long at, Map<Integer, Item> contents) {
    throw new UnsupportedOperationException("Bare rows hold no observations");
  }

  @Override
  public void put(int key, long from, long to, Item item) {
    remove(key, from, to);
    rows.add(new Row(key, from, to, item));
  }

  @Override
  public void update(int key, long from, long to, UnaryOperator<Item> change) {
    List<Row> result = new ArrayList<>();
    for (Row row : rows) {
      if (row.overlaps(key, from, to)) {
        long start = Math.max(from, row.from());
        long end = Math.min(to, row.to());
        result.add(new Row(key, row.from(), start, row.item()));
        result.add(new Row(key, start, end, change.apply(row.item())));
        result.add(new Row(key, end, row.to(), row.item()));
      } else {
        result.add(row);
      }
    }
    result.removeIf(row -> row.from() == row.to() || row.item() == null);
    rows = result;
  }

  @Override
  public void remove(int key, long from, long to) {
    update(key, from, to, item -> null);
  }

  @Override
  public List<Row> rows() {
    return Row.sorted(rows);
  }

  Item itemAt(int key, long instant) {
    return rows.stream()
        .filter(row -> row.overlaps(key, instant, instant + 1))
        .map(Row::item)
        .findAny()
        .orElse(null);
  }
}
