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
  public static final int DEFAULT_TRIALS = 1000;

  private static final int USUAL_CHANGES = 12;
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

  private Verifier(Rig rig, long seed) {
    this.rig = rig;
    this.seed = seed;
    // Random's first numbers are alike for seeds that are close.
    this.random = new Random(new SplittableRandom(seed).nextLong());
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
      Feed feed = FeedGenerator.generate(rig.rules(), size(number), random);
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
              "No batch could be judged: the source refused each, or the step asked for a past that had expired.");
    }
    return passed(coverage, trials);
  }

  /** Sizes grow, and now and then a feed is long or crowded, for bugs that only bulk shows. */
  private int size(int number) {
    if (number % 100 == 0) {
      return 60 + random.nextInt(100);
    }
    return number % 25 == 0 ? 30 : 2 + random.nextInt(Math.min(USUAL_CHANGES - 1, 1 + number / 8));
  }

  private Outcome failed(Failure found, int number) {
    Failure failure = new Shrinker(rig, rig.rules(), random).shrink(found);
    String origin =
        "Seed:  "
            + seed
            + " (found in trial "
            + number
            + (failure.size() < found.size()
                ? ", and shrunk from " + found.size() + " changes)"
                : ")");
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
    int extra = rules.equals(rig.rules()) || !rules.hasMarkers() ? 0 : trials / 4;
    Optional<Failure> caution = Optional.empty();
    for (int number = 1; number <= extra && caution.isEmpty(); number++) {
      caution = Trial.run(rig, FeedGenerator.generate(rules, 4, random)).failure();
      caution = caution.map(new Shrinker(rig, rules, random)::shrink);
      if (caution.isPresent() && FeedWalk.uses(caution.get().feed(), rig.rules()).isPresent()) {
        return failed(caution.get(), trials + number);
      }
    }
    return new Outcome(
        Optional.empty(), new PassReport(rig, coverage, caution).text() + "\nSeed: " + seed);
  }
}
