package dev.varve.engine.model;

/** The choices that a history can make. */
record Options(boolean lastTieWins, Repeats repeats, boolean inherits) {
  enum Repeats {
    MERGE_EQUAL,
    MERGE_EQUAL_TIER,
    KEEP
  }

  Options refusingConflicts() {
    return new Options(false, repeats, inherits);
  }

  Options withoutInheriting() {
    return new Options(lastTieWins, repeats, false);
  }
}
