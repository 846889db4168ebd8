package dev.varve.testkit.internal.judge;

import dev.varve.testkit.internal.judge.KeyHistory.Span;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges one key after a batch with several of its rows, which no time puts in order. Those that
 * lose may leave closed versions.
 */
final class BurstComparator {
  private BurstComparator() {}

  /**
   * @param outcomes the expected rows for each choice of winner
   */
  static Optional<Fault> judge(
      TargetTable target, List<List<TargetRow>> outcomes, List<TargetRow> actual) {
    List<TargetRow> winners =
        outcomes.stream().flatMap(rows -> current(target, rows).stream()).distinct().toList();
    if (outcomes.stream().anyMatch(rows -> current(target, rows).isEmpty())) {
      return Optional.empty(); // The key may rightly have no row.
    }
    List<@Nullable Object> key = winners.get(0).key();
    List<TargetRow> current =
        current(target, actual.stream().filter(row -> row.key().equals(key)).toList());
    String problem;
    if (current.size() != 1) {
      problem = current.isEmpty() ? "no current row" : current.size() + " current rows";
    } else if (winners.stream().noneMatch(one -> one.values().equals(current.get(0).values()))) {
      problem = "the values of no row that may win";
    } else {
      return Optional.empty();
    }
    return Optional.of(
        new Fault(KeyHistory.nameOf(target, key) + " has " + problem + ".", winners, current));
  }

  /** The open rows among those of one key. */
  private static List<TargetRow> current(TargetTable target, List<TargetRow> rows) {
    List<TargetRow> sorted = rows.stream().sorted(TargetRow.ORDER).toList();
    boolean endsWithNext = target.validity() != null && !target.hasEnds();
    return KeyHistory.of(target, List.of(), sorted, endsWithNext).spans().stream()
        .filter(span -> span.isOpen() && !span.row().tombstone())
        .map(Span::row)
        .toList();
  }
}
