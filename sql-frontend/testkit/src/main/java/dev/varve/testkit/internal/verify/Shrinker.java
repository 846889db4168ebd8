package dev.varve.testkit.internal.verify;

import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.generate.Shrinks;
import dev.varve.testkit.internal.pipeline.Rig;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes a failure as small as it can.
 *
 * <p>Edits lead to a feed that no single edit improves, which is not always the smallest. Short
 * feeds are few and quick to run, so from there it searches afresh among the shorter ones and those
 * that use fewer inputs, and goes back to editing if one fails.
 */
final class Shrinker {
  private static final int MOST_RUNS = 6000;
  private static final int MOST_SAMPLES = 600;

  private final Rig rig;
  private final FeedGenerator generator;
  private final Random random;
  private final Set<Feed> tried = new HashSet<>();

  Shrinker(Rig rig, FeedGenerator generator, Random random) {
    this.rig = rig;
    this.generator = generator;
    this.random = random;
  }

  Failure shrink(Failure failure) {
    Failure smallest = failure;
    while (true) {
      Failure current = smallest;
      Optional<Failure> smaller =
          firstFailure(Shrinks.of(current.feed(), generator.rules()))
              .or(() -> firstFailure(samples(generator, current.feed(), current.size() - 1)))
              .or(() -> firstFailure(withFewerInputs(current)));
      if (smaller.isEmpty()) {
        return smallest;
      }
      smallest = smaller.get();
    }
  }

  private Stream<Feed> withFewerInputs(Failure failure) {
    FeedRules rules = generator.rules();
    Set<Input> used = FeedWalk.inputsOf(failure.feed(), rules);
    return used.stream()
        .map(input -> new FeedGenerator(rules.withInputs(Sets.difference(used, Set.of(input)))))
        .flatMap(fewer -> samples(fewer, failure.feed(), failure.size()).limit(MOST_SAMPLES / 4));
  }

  /** Feeds of at most a size, half of them with the keys and rows of a model. */
  private Stream<Feed> samples(FeedGenerator source, Feed model, int size) {
    return LongStream.range(0, Math.min(MOST_SAMPLES, 20L * size * size * size))
        .mapToObj(
            attempt ->
                attempt % 2 == 0
                    ? source.resembling(model, size, random)
                    : source.feed(size, random));
  }

  private Optional<Failure> firstFailure(Stream<Feed> feeds) {
    return feeds
        .takeWhile(feed -> tried.size() < MOST_RUNS)
        .filter(tried::add)
        .flatMap(feed -> Trial.run(rig, feed).failure().stream())
        .findFirst();
  }
}
