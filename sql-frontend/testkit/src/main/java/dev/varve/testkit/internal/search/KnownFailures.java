package dev.varve.testkit.internal.search;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.Disturbance;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The ways in which a pipeline has broken so far, and so which feeds can still tell anything new.
 */
final class KnownFailures {
  /**
   * If a tidy feed fails, so many failures with an input are shrunk in search of one that needs it.
   */
  private static final int ATTEMPTS_BESIDE_A_TIDY_FAILURE = 10;

  private final Oracle oracle;
  private final Random random;
  private final List<Finding> found = new ArrayList<>();
  private final Multiset<Set<Input>> attempts = HashMultiset.create();

  KnownFailures(Oracle oracle, Random random) {
    this.oracle = oracle;
    this.random = random;
  }

  /** The inputs that a failure uses. */
  static Set<Input> needs(Failure failure, FeedRules rules) {
    return with(FeedWalk.inputsOf(failure.feed(), rules), failure.disturbance());
  }

  static Set<Input> with(Set<Input> inputs, Disturbance disturbance) {
    return Stream.concat(inputs.stream(), Stream.ofNullable(disturbance.law()))
        .collect(Sets.toImmutableEnumSet());
  }

  List<Finding> all() {
    return found.stream().sorted(Finding.ORDER).toList();
  }

  boolean tidyFeedFails() {
    return found.stream().anyMatch(one -> one.needs().isEmpty());
  }

  /** Whether a failure of a feed with these inputs would be no news. */
  boolean explains(Set<Input> inputs) {
    if (tidyFeedFails()
        && (inputs.size() != 1 || attempts.count(inputs) >= ATTEMPTS_BESIDE_A_TIDY_FAILURE)) {
      return true;
    }
    return found.stream()
        .anyMatch(one -> !one.needs().isEmpty() && inputs.containsAll(one.needs()));
  }

  /**
   * Shrinks a failure, and keeps it if it is news.
   *
   * @param isShortest whether no feed with fewer changes fails
   */
  void offer(Failure failure, boolean isShortest, String origin) {
    FeedRules rules = oracle.rig().rules();
    if (explains(needs(failure, rules))) {
      return;
    }
    attempts.add(needs(failure, rules));
    Failure smallest = new Shrinker(oracle, rules, random).shrink(failure, !isShortest);
    Set<Input> needs = needs(smallest, rules);
    if (!explains(needs)
        || (needs.size() == 1 && found.stream().noneMatch(one -> one.needs().equals(needs)))) {
      found.removeIf(one -> !needs.isEmpty() && one.needs().containsAll(needs));
      String shrunk =
          smallest.size() < failure.size()
              ? ", and shrunk from " + failure.size() + " changes"
              : "";
      found.add(new Finding(needs, smallest, origin + shrunk));
    }
  }

  /** Keeps a failure that needs one input, and is as small as it can be. */
  void add(Input need, Failure failure, String origin) {
    found.add(new Finding(Set.of(need), failure, origin));
  }

  /** Some inputs, less enough of them that no known failure can recur. */
  Set<Input> avoiding(Set<Input> inputs) {
    Set<Input> left = EnumSet.noneOf(Input.class);
    left.addAll(inputs);
    for (Finding finding : found) {
      if (!finding.needs().isEmpty() && left.containsAll(finding.needs())) {
        left.remove(Iterables.get(finding.needs(), random.nextInt(finding.needs().size())));
      }
    }
    return left;
  }
}
