package dev.varve.testkit.internal.search;

import dev.varve.testkit.internal.script.InvalidInput;
import java.util.SplittableRandom;

/**
 * How hard to search.
 *
 * @param trials how many random feeds to try
 * @param bound every feed of up to so many changes is tried
 */
public record Effort(long seed, int trials, int bound) {
  public static final int DEFAULT_TRIALS = 500;
  public static final int DEFAULT_BOUND = 3;

  /** Each further change makes some fifty times as many feeds. */
  private static final int HIGHEST_BOUND = 8;

  private static final int SEED_BOUND = 1_000_000;

  public Effort {
    if (trials < 1) {
      throw new InvalidInput("The number of trials must be at least 1, not " + trials + ".");
    }
    if (bound < 0 || bound > HIGHEST_BOUND) {
      throw new InvalidInput(
          "The exhaustive search covers feeds of 0 to "
              + HIGHEST_BOUND
              + " changes, not "
              + bound
              + ".");
    }
  }

  /** A new seed that is short enough to type. */
  public static long anySeed() {
    return new SplittableRandom().nextInt(SEED_BOUND);
  }

  /** The laws multiply the runs, so they are tried on feeds with one change fewer. */
  public int lawBound() {
    return bound <= 2 ? bound : bound - 1;
  }
}
