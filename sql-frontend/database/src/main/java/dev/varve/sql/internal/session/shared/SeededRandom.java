package dev.varve.sql.internal.session.shared;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The numbers of a {@link SplittableRandom}, from a generator that a fork can copy. */
public final class SeededRandom implements RandomGenerator {
  /** The step of SplitMix64. */
  private static final long GAMMA = 0x9e3779b97f4a7c15L;

  private long seed;

  public SeededRandom(long seed) {
    this.seed = seed;
  }

  @Override
  public long nextLong() {
    seed += GAMMA;
    return new SplittableRandom(seed - GAMMA).nextLong();
  }

  /** A generator that gives the same numbers from here on. */
  public SeededRandom copy() {
    return new SeededRandom(seed);
  }
}
