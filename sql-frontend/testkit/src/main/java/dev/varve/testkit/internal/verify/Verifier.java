package dev.varve.testkit.internal.verify;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.script.InvalidInput;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Runs random feeds through a pipeline, short ones first, until one breaks it. */
public final class Verifier {
  public static final int DEFAULT_TRIALS = 500;

  private static final int USUAL_CHANGES = 12;
  private static final int LONG_FEED = 40;
  private static final int CROWD_EVERY = 4;
  private static final int SHUFFLE_EVERY = 10;
  private static final int LONG_FEED_EVERY = 25;
  private static final int SEED_BOUND = 1_000_000;

  /**
   * What a search came to.
   *
   * @param report the text for a person
   */
  public record Outcome(Optional<Failure> failure, String report) {}

  private final Rig rig;
  private final long seed;
  private final Random random;
  private final FeedGenerator generator;
  private final int firstCrowd;

  private Verifier(Rig rig, long seed) {
    this.rig = rig;
    this.seed = seed;
    this.generator = new FeedGenerator(rig.rules());
    // Random's first numbers are alike for seeds that are close.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.firstCrowd = random.nextInt(SEED_BOUND);
  }

  public static Outcome verify(Rig rig, long seed, int trials) {
    if (trials < 1) {
      throw new InvalidInput("The number of trials must be at least 1, not " + trials + ".");
    }
    return new Verifier(rig, seed).search(trials);
  }

  /** A new seed that is short enough to type. */
  public static long anySeed() {
    return new SplittableRandom().nextInt(SEED_BOUND);
  }

  private Outcome search(int trials) {
    Coverage coverage = new Coverage(rig.rules());
    for (int number = 1; number <= trials; number++) {
      Feed feed = feed(number);
      Trial trial = Trial.run(rig, feed);
      if (trial.failure().isPresent()) {
        return failed(trial.failure().get(), number);
      }
      coverage.add(feed, trial.judged());
    }
    if (coverage.batches() == 0) {
      throw rig.spec()
          .places()
          .mistake(
              "source.table",
              "No batch could be judged: the source refused each, or the clock outran the step.");
    }
    return passed(coverage, trials);
  }

  /** Short feeds that grow, with crowds and shuffles between them, and now and then a long one. */
  private Feed feed(int number) {
    if (number % CROWD_EVERY == 0) {
      return generator.crowd(firstCrowd + number / CROWD_EVERY, random);
    }
    if (number % SHUFFLE_EVERY == SHUFFLE_EVERY - 1 && rig.rules().inputs().contains(Input.LATE)) {
      return generator.shuffle(random);
    }
    int most = Math.min(USUAL_CHANGES, 2 + number / 2);
    return generator.feed(
        number % LONG_FEED_EVERY == 0 ? LONG_FEED : 2 + random.nextInt(most - 1), random);
  }

  private Outcome failed(Failure found, int number) {
    Failure failure = new Shrinker(rig, generator, random).shrink(found);
    String shrunk =
        failure.size() < found.size() ? ", and shrunk from " + found.size() + " changes" : "";
    String origin = "Seed:  %s (found in trial %s%s)".formatted(seed, number, shrunk);
    return new Outcome(
        Optional.of(failure), new FailureReport(rig, failure).text() + "\n" + origin);
  }

  /**
   * Data that holds a pipeline's own separator or stand-in for NULL breaks most hash comparisons.
   * Their authors usually accept that, so unless they asked for markers it is only a caution.
   */
  private Outcome passed(Coverage coverage, int trials) {
    Set<Input> inputs = EnumSet.of(Input.MARKERS);
    inputs.addAll(rig.rules().inputs());
    FeedRules rules = rig.rules().withInputs(inputs);
    int extra = rules.equals(rig.rules()) || !rules.hasMarkers() ? 0 : trials / 10;
    FeedGenerator marking = new FeedGenerator(rules);
    Optional<Failure> caution = Optional.empty();
    for (int number = 1; number <= extra && caution.isEmpty(); number++) {
      Feed feed =
          number % 2 == 0
              ? marking.feed(4, random)
              : marking.crowd(firstCrowd + number / 2, random);
      caution = Trial.run(rig, feed).failure().map(new Shrinker(rig, marking, random)::shrink);
      if (caution.isPresent() && FeedWalk.uses(caution.get().feed(), rig.rules()).isPresent()) {
        return failed(caution.get(), trials + number);
      }
    }
    return new Outcome(
        Optional.empty(), new PassReport(rig, coverage, caution).text() + "\nSeed: " + seed);
  }
}
