package dev.varve.testkit.internal.generate;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Random choices. {@link Random}'s algorithm is specified, so a seed means the same everywhere. */
final class Dice {
  private final Random random;

  Dice(Random random) {
    this.random = random;
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  <T extends @Nullable Object> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  double oneOf(double... choices) {
    return choices[below(choices.length)];
  }
}
