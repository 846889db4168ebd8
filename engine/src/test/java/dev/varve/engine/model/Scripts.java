package dev.varve.engine.model;

import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Combinators.combine;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/** Generates steps over so few keys, instants and values that they often collide. */
final class Scripts {
  static final int KEYS = 3;
  static final int INSTANTS = 12;

  private static final Arbitrary<Integer> KEY = Arbitraries.integers().between(0, KEYS - 1);
  private static final Arbitrary<Long> INSTANT = Arbitraries.longs().between(1, INSTANTS);
  private static final Arbitrary<String> TIER = Arbitraries.of("a", "b").injectNull(0.2);
  private static final Arbitrary<Item> ITEM =
      combine(TIER, Arbitraries.of("x", "y").injectNull(0.3)).as(Item::new);

  private Scripts() {}

  static Arbitrary<Options> options() {
    Arbitrary<Boolean> either = Arbitraries.of(false, true);
    return combine(either, Arbitraries.of(Options.Repeats.class), either).as(Options::new);
  }

  /** Batches and snapshots, some of them delivered again. */
  static Arbitrary<List<Step>> feeds() {
    return withReplays(frequencyOf(Tuple.of(4, changes()), Tuple.of(1, snapshots())));
  }

  /** Feeds with direct writes in between. */
  static Arbitrary<List<Step>> mixed() {
    return withReplays(
        frequencyOf(Tuple.of(4, changes()), Tuple.of(1, snapshots()), Tuple.of(3, writes())));
  }

  static Arbitrary<Step> writes() {
    Arbitrary<Long> length = Arbitraries.longs().between(1, 6).injectNull(0.15);
    return combine(Arbitraries.integers().between(0, 2), KEY, INSTANT, length, ITEM)
        .as(
            (kind, key, from, size, item) ->
                write(kind, key, from, size == null ? Row.OPEN : from + size, item));
  }

  /**
   * A script with enough observations of one key to split chunks, and with runs of repeats longer
   * than a chunk. It is too big to shrink, so it comes from a seed.
   */
  static List<Step> deep(long seed, boolean withWrites) {
    Random random = new Random(seed);
    int instants = 1500;
    double changeRate = random.nextBoolean() ? 0.5 : 0.004;
    List<Step> steps = new ArrayList<>();
    for (int step = 0; step < 24; step++) {
      long at = 1L + random.nextInt(instants);
      if (withWrites && random.nextInt(3) == 0) {
        long to = at + 1 + random.nextInt(random.nextBoolean() ? 5 : 400);
        steps.add(write(random.nextInt(3), 0, at, to, new Item("w", "w")));
        continue;
      }
      List<Fact> facts = new ArrayList<>();
      for (int i = random.nextInt(150); i >= 0; i--) {
        boolean differs = random.nextDouble() < changeRate;
        Item item = new Item(differs ? "b" : "a", random.nextDouble() < changeRate ? "x" : null);
        boolean deleted = differs && random.nextInt(4) == 0;
        facts.add(
            new Fact(0, 1 + random.nextInt(instants), deleted ? null : item, random.nextLong()));
      }
      steps.add(new Step.Changes(facts));
    }
    return steps;
  }

  private static Step write(int kind, int key, long from, long to, Item item) {
    return switch (kind) {
      case 0 -> new Step.Put(key, from, to, item);
      case 1 -> new Step.SetTier(key, from, to, item.tier());
      default -> new Step.Remove(key, from, to);
    };
  }

  private static Arbitrary<Step> changes() {
    Arbitrary<Long> tieBreak = Arbitraries.longs().between(0, 2).injectNull(0.4);
    return combine(KEY, INSTANT, ITEM.injectNull(0.2), tieBreak)
        .as(Fact::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(Step.Changes::new);
  }

  private static Arbitrary<Step> snapshots() {
    return combine(INSTANT, Arbitraries.maps(KEY, ITEM).ofMaxSize(KEYS)).as(Step.Snapshot::new);
  }

  private static Arbitrary<List<Step>> withReplays(Arbitrary<Step> step) {
    Arbitrary<Integer> replayed = Arbitraries.integers().between(0, 40);
    return combine(step, replayed)
        .as(Tuple::of)
        .list()
        .ofMinSize(1)
        .ofMaxSize(24)
        .map(
            pairs -> {
              List<Step> steps = new ArrayList<>();
              for (Tuple.Tuple2<Step, Integer> pair : pairs) {
                steps.add(pair.get1());
                if (pair.get2() < steps.size()) {
                  steps.add(steps.get(pair.get2()));
                }
              }
              return steps;
            });
  }
}
