package dev.varve.engine.model;

/** An observation. A null item is a deletion, and a null tie-break is none. */
record Fact(int key, long at, Item item, Long tieBreak) {
  long rank() {
    return tieBreak == null ? Long.MIN_VALUE : tieBreak;
  }
}
