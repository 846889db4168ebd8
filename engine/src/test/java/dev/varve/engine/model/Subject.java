package dev.varve.engine.model;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A history, real or naive, that steps can be run on. */
interface Subject {
  /** A conflict or an overlap. */
  final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refused() {
      super(null, null, false, false);
    }
  }

  void apply(List<Fact> facts);

  void applySnapshot(long at, Map<Integer, Item> contents);

  void put(int key, long from, long to, Item item);

  void update(int key, long from, long to, UnaryOperator<Item> change);

  void remove(int key, long from, long to);

  /** By key and start. */
  List<Row> rows();
}
