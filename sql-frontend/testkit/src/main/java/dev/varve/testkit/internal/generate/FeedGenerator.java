package dev.varve.testkit.internal.generate;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.script.InvalidInput;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one random feed.
 *
 * <p>Each feed first draws a character of its own: which inputs it uses and how much, its few keys
 * and rows, its pace and its batch size. This is swarm testing: one even mixture would hardly ever
 * give five late changes in a row, or ten changes without a deletion.
 */
public final class FeedGenerator {
  private static final int ATTEMPTS_PER_CHANGE = 12;
  private static final int CROWD_SIZE = 60;

  private final Dice dice;
  private final Map<Input, Double> rates = new EnumMap<>(Input.class);
  private final FeedRules rules;
  private final FeedWalk walk;
  private final Pace pace;
  private final List<Change> changes = new ArrayList<>();
  private final double sharedInstantRate;

  private FeedGenerator(FeedRules allowed, Random random) {
    dice = new Dice(random);
    Set<Input> used = EnumSet.noneOf(Input.class);
    for (Input input : allowed.inputs()) {
      if (dice.chance(0.8)) {
        used.add(input);
        rates.put(input, dice.oneOf(0.15, 0.3, 0.5));
      }
    }
    rules = allowed.withInputs(used);
    walk = new FeedWalk(rules);
    pace = new Pace(rules.times(), dice);
    sharedInstantRate = rules.upsert() ? dice.oneOf(0.3, 0.6, 0.9) : dice.oneOf(0, 0.3, 0.6);
  }

  /** A feed of up to {@code size} changes that the rules allow. */
  public static Feed generate(FeedRules rules, int size, Random random) {
    return retryingIfEmpty(rules, random, generator -> generator.fresh(size));
  }

  /** The same, but with the keys and rows of another feed. */
  public static Feed resembling(Feed model, FeedRules rules, int size, Random random) {
    List<List<Object>> keys = model.changes().stream().map(Change::key).distinct().toList();
    List<List<@Nullable Object>> rows =
        model.changes().stream().map(Change::values).distinct().toList();
    return retryingIfEmpty(
        rules,
        random,
        generator -> generator.fill(size, keys, rows, generator.dice.oneOf(0.3, 0.7, 1)));
  }

  /** The simplest change there is, soon after the origin. */
  public static Change plainChange(FeedRules rules) {
    Duration tick = rules.times().tick();
    return new Change(
        distinctKeys(rules, 1).stream().findFirst().orElseThrow(FeedGenerator::nothingAllowed),
        rules.times().origin().plus(Comparators.max(tick, Duration.ofMinutes(1))),
        rules.attributes().stream()
            .<@Nullable Object>map(domain -> domain.values().get(0))
            .toList(),
        false);
  }

  /** So many different keys, or all that the key columns have room for. */
  public static List<List<Object>> distinctKeys(FeedRules rules, int count) {
    return IntStream.range(0, count + rules.reservedKeys().size())
        .mapToObj(n -> Palettes.nth(rules.key(), n))
        .flatMap(Optional::stream)
        .filter(key -> !rules.reservedKeys().contains(key))
        .distinct()
        .limit(count)
        .toList();
  }

  private static IllegalArgumentException nothingAllowed() {
    return new InvalidInput("No change can be generated: the set-up uses every key there is.");
  }

  private static Feed retryingIfEmpty(
      FeedRules rules, Random random, Function<FeedGenerator, Feed> recipe) {
    return Stream.generate(() -> recipe.apply(new FeedGenerator(rules, random)))
        .limit(1000)
        .filter(feed -> !feed.batches().isEmpty())
        .findFirst()
        .orElseThrow(FeedGenerator::nothingAllowed);
  }

  private Feed fresh(int size) {
    List<List<@Nullable Object>> rows =
        new Palettes(rules.attributes(), rules.inputs(), dice)
            .pick((int) dice.oneOf(2, 2, 3, 3, 4, Math.max(2, size)));
    if (size >= CROWD_SIZE) {
      return fill(
          size,
          distinctKeys(rules, (int) dice.oneOf(5, size / 3.0, 4 * size)),
          rows,
          dice.oneOf(0.005, 0.1));
    }
    Set<Input> keyInputs = EnumSet.of(Input.MARKERS);
    keyInputs.retainAll(rules.inputs());
    int keyCount =
        (int)
            (rules.key().size() > 1 ? dice.oneOf(1, 2, 2, 2, 3, 4) : dice.oneOf(1, 1, 1, 2, 2, 3));
    List<List<Object>> keys = new ArrayList<>();
    for (List<@Nullable Object> key : new Palettes(rules.key(), keyInputs, dice).pick(keyCount)) {
      keys.add(key.stream().<Object>map(Objects::requireNonNull).toList());
    }
    if (keys.stream().anyMatch(rules.reservedKeys()::contains)) {
      keys = distinctKeys(rules, keyCount);
    }
    return fill(size, keys, rows, dice.oneOf(0.15, 0.4, 0.7, 1));
  }

  private Feed fill(
      int size, List<List<Object>> keys, List<List<@Nullable Object>> rows, double newBatchRate) {
    int attempts = keys.isEmpty() ? 0 : ATTEMPTS_PER_CHANGE * size;
    for (; changes.size() < size && attempts > 0; attempts--) {
      Change change = propose(keys, rows);
      boolean added = !dice.chance(newBatchRate) && walk.extendBatch(change);
      // A change that does not fit the batch only sometimes ends it, or no batch would grow large.
      if (added
          || ((changes.isEmpty() || dice.chance(Math.max(newBatchRate, 0.3)))
              && walk.startBatch(change))) {
        changes.add(change);
        pace.record(change.time());
      }
    }
    return walk.feed();
  }

  private Change propose(List<List<Object>> keys, List<List<@Nullable Object>> rows) {
    List<Object> key = dice.pick(keys);
    LocalDateTime time;
    if (changes.isEmpty()) {
      time = pace.later();
    } else if (uses(Input.REPLAY) && dice.chance(0.6)) {
      return dice.pick(changes);
    } else if (uses(Input.CORRECTIONS)) {
      Change corrected = dice.chance(0.5) ? changes.get(changes.size() - 1) : dice.pick(changes);
      key = corrected.key();
      time = corrected.time();
    } else if (uses(Input.LATE)) {
      time = pace.earlier();
    } else {
      time = keys.size() > 1 && dice.chance(sharedInstantRate) ? walk.newest() : pace.later();
    }
    Change previous = walk.asOf(key, time);
    boolean deletion = uses(Input.DELETES) && (previous != null || dice.chance(0.5));
    boolean keepsValues =
        deletion ? rules.upsert() || dice.chance(0.5) : uses(Input.REPEATS) && dice.chance(0.5);
    return new Change(
        key, time, previous != null && keepsValues ? previous.values() : dice.pick(rows), deletion);
  }

  private boolean uses(Input input) {
    return dice.chance(rates.getOrDefault(input, 0.0));
  }
}
