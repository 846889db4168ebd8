package dev.varve.testkit.internal.judge;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.varve.testkit.internal.run.TargetRow;
import java.util.List;
import java.util.Optional;

/** Holds a target that is no history to the rows of a full refresh. */
final class RefreshComparator {
  private RefreshComparator() {}

  static Optional<Fault> judge(List<TargetRow> refreshed, List<TargetRow> actual) {
    List<TargetRow> missing = surplus(refreshed, actual);
    List<TargetRow> extra = surplus(actual, refreshed);
    if (missing.isEmpty() && extra.isEmpty()) {
      return Optional.empty();
    }
    String sentence =
        extra.isEmpty()
            ? "it lacks a row that a full refresh gives."
            : missing.isEmpty()
                ? "it has a row that a full refresh does not give."
                : "a full refresh gives other rows.";
    return Optional.of(new Fault(sentence, missing, extra));
  }

  private static List<TargetRow> surplus(List<TargetRow> rows, List<TargetRow> others) {
    Multiset<TargetRow> difference =
        Multisets.difference(HashMultiset.create(rows), HashMultiset.create(others));
    return ImmutableList.sortedCopyOf(TargetRow.ORDER, difference);
  }
}
