package dev.varve.engine.model;

import java.util.List;

/** One of the two ways in to the engine, with its log. */
interface Face extends Subject {
  /** Rows as they were and as they became. An updated row is in both. */
  record Difference(List<Row> before, List<Row> after, int updates) {}

  /** How many rows the last batch or snapshot said that it added, changed and removed. */
  List<Integer> lastCounts();

  long lastCommit();

  List<Row> rowsAsOf(long commit);

  Difference changes(long from, long to);

  /** The value that a lookup finds, or null. */
  Item itemAt(int key, long instant);

  static List<Face> all(Options options) {
    return List.of(new JavaFace(options, 0), new JavaFace(options, 2), new TableFace(options));
  }

  static List<Face> withLog(Options options) {
    return List.of(new JavaFace(options, Long.MAX_VALUE), new TableFace(options));
  }
}
