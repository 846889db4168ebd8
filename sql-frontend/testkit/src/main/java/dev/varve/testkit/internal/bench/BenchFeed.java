package dev.varve.testkit.internal.bench;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.generate.Domain;
import dev.varve.testkit.internal.generate.FeedGenerator;
import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.script.InvalidInput;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A large feed that uses none of the inputs, so that it is fair to every pipeline: a history of a
 * few versions for each key, and then small batches that update keys from all over the table.
 */
final class BenchFeed {
  static final int VERSIONS = 5;

  private final List<List<Object>> keys;
  private final List<List<@Nullable Object>> rows;
  private final int[] versions;
  private final int batchSize;
  private final Duration gap;
  private final Random random = new Random(1);
  private LocalDateTime time;

  BenchFeed(FeedRules rules, int storedChanges, int batchSize) {
    int keyCount = storedChanges / VERSIONS;
    this.keys = new FeedGenerator(rules).distinctKeys(keyCount);
    if (keys.size() < keyCount) {
      throw new InvalidInput(
          "The key has room for only %s of the %s values that this size needs."
              .formatted(keys.size(), keyCount));
    }
    this.rows = IntStream.range(0, 2).mapToObj(n -> row(rules.attributes(), n)).toList();
    this.versions = new int[keyCount];
    this.batchSize = batchSize;
    this.time = rules.times().origin();
    // Earlier batches must lie outside a look-back window, or the window would be the whole table.
    Duration tick = rules.times().tick();
    Duration lateness = rules.times().maxLateness();
    Duration least =
        rules.shape().daily()
            ? Duration.ofDays(1)
            : lateness == null ? Duration.ofMinutes(30) : lateness.multipliedBy(2);
    this.gap = tick.multipliedBy(least.dividedBy(tick) + 1);
  }

  /** The batches that fill the table. Each changes every key. */
  List<List<Change>> history() {
    return IntStream.range(0, VERSIONS)
        .mapToObj(n -> batch(IntStream.range(0, keys.size())))
        .toList();
  }

  List<Change> nextBatch() {
    return batch(IntStream.generate(() -> random.nextInt(keys.size())).distinct().limit(batchSize));
  }

  private List<Change> batch(IntStream changedKeys) {
    time = time.plus(gap);
    return changedKeys
        .mapToObj(
            key -> new Change(keys.get(key), time, rows.get(versions[key]++ % rows.size()), false))
        .toList();
  }

  private static List<@Nullable Object> row(List<Domain> domains, int n) {
    return domains.stream()
        .<@Nullable Object>map(domain -> domain.values().get(n % domain.values().size()))
        .toList();
  }
}
