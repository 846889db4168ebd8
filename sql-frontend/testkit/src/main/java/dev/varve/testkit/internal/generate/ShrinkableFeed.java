package dev.varve.testkit.internal.generate;

import dev.varve.testkit.feed.Feed;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Gives jqwik the verifier's own generator and shrinker. */
public record ShrinkableFeed(Feed value, FeedRules rules) implements Shrinkable<Feed> {
  private static final int MOST_CHANGES = 16;

  public static Arbitrary<Feed> arbitrary(FeedRules rules) {
    FeedGenerator generator = new FeedGenerator(rules);
    return Arbitraries.fromGenerator(
        random ->
            new ShrinkableFeed(generator.feed(1 + random.nextInt(MOST_CHANGES), random), rules));
  }

  @Override
  public Stream<Shrinkable<Feed>> shrink() {
    return Shrinks.of(value, rules).map(simpler -> new ShrinkableFeed(simpler, rules));
  }

  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(Shrinks.complexity(value, rules).orElseThrow());
  }
}
