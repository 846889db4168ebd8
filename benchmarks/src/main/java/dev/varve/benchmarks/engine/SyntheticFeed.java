package dev.varve.benchmarks.engine;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Random;

/**
 * Seeded changes at distinct instants and with distinct values, so that each makes a version. Every
 * object is made beforehand, so a contender pays only for what it does itself.
 */
public final class SyntheticFeed {
  /** In which order the changes arrive. A late one goes anywhere in the past. */
  public enum Arrival {
    IN_ORDER("in order", 0),
    SOME_LATE("20% late", 0.2),
    ALL_LATE("all late", 1),
    REVERSED("reversed", 0);

    final String label;
    private final double lateShare;

    Arrival(String label, double lateShare) {
      this.label = label;
      this.lateShare = lateShare;
    }
  }

  /** How changes are spread over keys. */
  public enum Spread {
    EVEN,

    /** A tenth of the keys gets nearly half of the changes. */
    SKEWED
  }

  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  final Long[] keys;
  final Instant[] instants;
  final Long[] values;

  private SyntheticFeed(int size) {
    keys = new Long[size];
    instants = new Instant[size];
    values = new Long[size];
  }

  /** A feed with {@code depth} changes for each key, on average. */
  static SyntheticFeed of(int size, int depth, Arrival arrival, Spread spread) {
    Random random = new Random(1);
    Long[] distinctKeys = new Long[Math.max(1, size / depth)];
    Arrays.setAll(distinctKeys, key -> random.nextLong());
    SyntheticFeed feed = new SyntheticFeed(size);
    for (int i = 0; i < size; i++) {
      double position = Math.pow(random.nextDouble(), spread == Spread.SKEWED ? 3 : 1);
      feed.keys[i] = distinctKeys[(int) (position * distinctKeys.length)];
      long tick = random.nextDouble() < arrival.lateShare ? random.nextInt(i + 1) : i;
      tick = arrival == Arrival.REVERSED ? size - 1 - tick : tick;
      feed.instants[i] = START.plus(tick * size + i, ChronoUnit.MICROS);
    }
    Arrays.setAll(feed.values, i -> (long) i);
    return feed;
  }

  int size() {
    return keys.length;
  }

  /** The time between two changes of an average key, in microseconds. */
  long meanGap(int depth) {
    return (long) size() * size() / depth;
  }

  /** Other changes to the same keys, at any time in this feed's span. */
  SyntheticFeed sample(int count, long seed) {
    Random random = new Random(seed);
    SyntheticFeed sample = new SyntheticFeed(count);
    for (int i = 0; i < count; i++) {
      sample.keys[i] = keys[random.nextInt(size())];
      sample.instants[i] = START.plus(random.nextLong((long) size() * size()), ChronoUnit.MICROS);
      sample.values[i] = random.nextLong();
    }
    return sample;
  }

  Dimension loadInto(Dimension dimension) {
    for (int i = 0; i < keys.length; i++) {
      dimension.observe(keys[i], instants[i], values[i]);
    }
    return dimension;
  }

  /** Looks up each key at its instant, and digests the answers. */
  long lookUpIn(Dimension dimension) {
    long digest = 0;
    for (int i = 0; i < keys.length; i++) {
      Long value = dimension.valueAt(keys[i], instants[i]);
      digest = 31 * digest + (value == null ? -1 : value);
    }
    return digest;
  }
}
