package dev.varve.testkit.internal.verify;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.Shrinks;
import dev.varve.testkit.internal.pipeline.Rig;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a failure as small as it can.
 *
 * <p>Edits lead to a feed that no single edit improves, which is not always the smallest. Short
 * feeds are few and quick to run, so from there it searches afresh among the shorter ones, and goes
 * back to editing if one fails.
 */
final class Shrinker {
  private static final int MOST_RUNS = 6000;
  private static final int MOST_SHORTER_FEEDS = 1500;

  private final Rig rig;
  private final FeedRules rules;
  private final Random random;
  private final Set<Feed> tried = new HashSet<>();

  Shrinker(Rig rig, FeedRules rules, Random random) {
    this.rig = rig;
    this.rules = rules;
    this.random = random;
  }

  Failure shrink(Failure failure) {
    Failure smallest = failure;
    while (true) {
      Failure current = smallest;
      Optional<Failure> smaller =
          firstFailure(Shrinks.of(current.feed(), rules)).or(() -> firstFailure(shorter(current)));
      if (smaller.isEmpty()) {
        return smallest;
      }
      smallest = smaller.get();
    }
  }

  private Stream<Feed> shorter(Failure failure) {
    int size = failure.size() - 1;
    return IntStream.range(0, Math.min(MOST_SHORTER_FEEDS, 20 * size * size * size))
        .mapToObj(
            attempt ->
                attempt % 2 == 0
                    ? FeedGenerator.resembling(failure.feed(), rules, size, random)
                    : FeedGenerator.generate(rules, size, random));
  }

  private Optional<Failure> firstFailure(Stream<Feed> feeds) {
    return feeds
        .takeWhile(feed -> tried.size() < MOST_RUNS)
        .filter(tried::add)
        .flatMap(feed -> Trial.run(rig, feed).failure().stream())
        .findFirst();
  }
}
