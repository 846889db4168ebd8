package dev.varve.engine.internal.timeline;

import static dev.varve.engine.internal.timeline.Mark.DELETION;
import static dev.varve.engine.internal.timeline.Mark.REPEAT;

/**
 * Pairs up, by their start, the versions that may differ between two states of a timeline.
 *
 * <p>It walks both side by side and leaps over the nodes that they share, so the cost follows the
 * edits. An entry that differs can only affect the version that it starts and the one before it.
 */
public final class VersionDiff {
  /** Stands for the position of a version that one side lacks. */
  public static final int NONE = -1;

  /** Receives the first entries of two versions with one start. They may turn out equal. */
  public interface Candidates {
    void accept(int beforeIndex, int afterIndex);
  }

  private VersionDiff() {}

  /** Equal slots must hold equal values on both sides. */
  public static void between(Timeline before, Timeline after, Candidates candidates) {
    int i = 0;
    int j = 0;
    int matched = 0;
    while (i < before.size() || j < after.size()) {
      int run = i < before.size() && j < after.size() ? before.matchingRun(i, after, j) : 0;
      if (run > 0) {
        i += run;
        j += run;
        matched += run;
        continue;
      }
      if (matched > 0) {
        // A version that starts before the matched entries was reported at an earlier difference.
        int back = i - before.lastStart(i - 1);
        if (back <= matched) {
          report(before, i - back, after, j - back, candidates);
        }
        matched = 0;
      }
      int order = Long.compare(before.instantOrOpen(i), after.instantOrOpen(j));
      report(before, order <= 0 ? i++ : NONE, after, order >= 0 ? j++ : NONE, candidates);
    }
  }

  private static void report(Timeline before, int i, Timeline after, int j, Candidates candidates) {
    int beforeIndex = startsVersion(before, i) ? i : NONE;
    int afterIndex = startsVersion(after, j) ? j : NONE;
    if (beforeIndex != NONE || afterIndex != NONE) {
      candidates.accept(beforeIndex, afterIndex);
    }
  }

  private static boolean startsVersion(Timeline line, int index) {
    return index != NONE && !Mark.is(line.mark(index), DELETION | REPEAT);
  }
}
