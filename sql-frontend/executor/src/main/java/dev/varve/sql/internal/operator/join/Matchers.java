package dev.varve.sql.internal.operator.join;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Matcher} for each alternative of a condition, or one for a condition without any. */
final class Matchers {
  /** In place of a number of nearest matches. */
  static final int ALL = Integer.MAX_VALUE;

  private final List<Matcher> matchers = new ArrayList<>(1);

  /** Finds the candidates of a batch of left rows. */
  record Search(List<Matcher.Search> searches) {
    /** The pairs that {@link Matcher.Search#match} gives for any alternative, each once. */
    @Nullable List<Pairs> match(int from, int to, int nearest, int most) {
      List<Pairs> found = new ArrayList<>();
      for (Matcher.Search search : searches) {
        List<Pairs> pieces = search.match(from, to, nearest, most);
        if (pieces == null) {
          return null;
        }
        found.addAll(pieces);
      }
      return searches.size() == 1 ? found : List.of(Pairs.concat(found).sortedDistinct());
    }
  }

  Matchers(JoinCondition condition, RowBatch right, Execution run) {
    if (condition.alternatives().isEmpty()) {
      matchers.add(new Matcher(condition, right, run));
    }
    for (JoinCondition alternative : condition.alternatives()) {
      matchers.add(new Matcher(alternative, right, run));
    }
  }

  Search search(RowBatch left) {
    List<Matcher.Search> searches = new ArrayList<>(matchers.size());
    for (Matcher matcher : matchers) {
      searches.add(matcher.search(left));
    }
    return new Search(searches);
  }
}
