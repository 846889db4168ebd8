package dev.varve.testkit.internal.search;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceTable;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tries two rows of a key in one batch, where no time says which is newer. The winner may be open,
 * so nothing can follow such a batch, and the other searches leave it out.
 */
final class TimelessBursts {
  private final Oracle oracle;
  private final Rig rig;
  private final FeedRules rules;

  TimelessBursts(Oracle oracle) {
    this.oracle = oracle;
    this.rig = oracle.rig();
    this.rules = rig.rules();
  }

  /** Adds the first failure to some findings, and says whether any burst got a verdict. */
  boolean run(KnownFailures findings) {
    if (!rig.sources().isClocked()
        || !rules.inputs().contains(Input.BURSTS)
        || findings.tidyFeedFails()) {
      return false;
    }
    boolean judged = false;
    for (Feed feed : feeds()) {
      int last = feed.batches().size();
      Trial trial = Trial.of(oracle, feed, new Disturbance(Input.BURSTS, 0, last));
      if (trial.judged().batches().size() == last) {
        judged = true;
        if (trial.failure().isPresent()) {
          findings.add(Input.BURSTS, trial.failure().get(), "found among the bursts of one key");
          break;
        }
      }
    }
    return judged;
  }

  /** For each source, a burst of a new key if it can have a row, and two of a known key. */
  private List<Feed> feeds() {
    List<SourceTable> tables = rig.sources().tables();
    List<Change> first =
        tables.stream()
            .limit(rig.sources().isUnion() ? 1 : tables.size())
            .map(table -> change(table, 1, 0))
            .toList();
    List<Feed> feeds = new ArrayList<>();
    for (SourceTable table : tables) {
      if (table.load() == Load.APPEND && table.time() == null && !table.isLogOfDeletions()) {
        feeds.add(new Feed(List.of(List.of(change(table, 1, 0), change(table, 1, 1)))));
        feeds.add(new Feed(List.of(first, List.of(change(table, 2, 1), change(table, 2, 2)))));
        feeds.add(new Feed(List.of(first, List.of(change(table, 2, 1), change(table, 2, 0)))));
      }
    }
    return feeds;
  }

  /** A change of the one key, with the n-th value of each attribute. */
  private Change change(SourceTable table, int batch, int n) {
    Duration gap = Comparators.min(Duration.ofDays(1), rules.times().longestGap().dividedBy(2));
    LocalDateTime time =
        rules.times().origin().plus(Comparators.max(gap, rules.times().tick()).multipliedBy(batch));
    List<@Nullable Object> values = new ArrayList<>();
    rules.attributes().forEach(one -> values.add(one.values().get(n % one.values().size())));
    List<Object> key = rig.sources().entityOf(new FeedGenerator(rules).plainChange());
    return rig.sources().change(table, key, time, values, false);
  }
}
