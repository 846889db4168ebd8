package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.script.InvalidInput;

/** Says that no row of a source was seen to reach a table, so it may not be the target at all. */
final class NothingArrives extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final InvalidInput explanation;
  private final boolean hasOtherRows;

  /**
   * @param hasOtherRows whether the table got rows that show nothing of the source, as a log does
   */
  NothingArrives(InvalidInput explanation, boolean hasOtherRows) {
    super(explanation);
    this.explanation = explanation;
    this.hasOtherRows = hasOtherRows;
  }

  InvalidInput explanation() {
    return explanation;
  }

  boolean hasOtherRows() {
    return hasOtherRows;
  }
}
