package dev.varve.testkit.internal.generate;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The simpler feeds that are one edit away from a feed, the boldest edits first.
 *
 * <p>Edits are proposed freely. Only a result that the rules allow and whose {@linkplain
 * #complexity complexity} is lower is offered, so shrinking stays fair and always ends.
 */
public final class Shrinks {
  /** Edits that come in pairs are tried only on feeds this short. */
  private static final int SHORT_FEED = 8;

  private final Feed feed;
  private final FeedRules rules;
  private final List<Change> changes;

  /** For each change, the number of its batch. Edits of the changes leave these in place. */
  private final List<Integer> batchNumbers = new ArrayList<>();

  private Shrinks(Feed feed, FeedRules rules) {
    this.feed = feed;
    this.rules = rules;
    this.changes = feed.changes();
    for (int batch = 0; batch < feed.batches().size(); batch++) {
      batchNumbers.addAll(Collections.nCopies(feed.batches().get(batch).size(), batch));
    }
  }

  public static Stream<Feed> of(Feed feed, FeedRules rules) {
    long[] limit = complexity(feed, rules).orElseThrow();
    Shrinks edits = new Shrinks(feed, rules);
    return Stream.<Supplier<Stream<Feed>>>of(
            edits::removals,
            edits::regroupings,
            edits::reorderings,
            edits::otherKeys,
            edits::otherValues,
            edits::otherTimes,
            edits::pairedRemovals)
        .flatMap(Supplier::get)
        .filter(candidate -> !candidate.batches().isEmpty())
        .distinct()
        .filter(
            candidate ->
                complexity(candidate, rules)
                    .filter(measure -> Arrays.compare(measure, limit) < 0)
                    .isPresent());
  }

  /** What makes a feed hard to read, the worst first; empty if the rules do not allow the feed. */
  static Optional<long[]> complexity(Feed feed, FeedRules rules) {
    return FeedWalk.uses(feed, rules).map(uses -> complexity(feed, rules, uses));
  }

  private static long[] complexity(Feed feed, FeedRules rules, List<Set<Input>> uses) {
    List<Change> changes = feed.changes();
    long ranks = 0;
    long earlyRanks = 0;
    long oddTimes = 0;
    long distance = 0;
    for (Change change : changes) {
      ranks += rank(rules.key(), change.key()) + rank(rules.attributes(), change.values());
      earlyRanks += ranks;
      long micros = ChronoUnit.MICROS.between(rules.times().origin(), change.time());
      oddTimes += Pace.UNITS.stream().filter(unit -> micros % (unit.toNanos() / 1000) != 0).count();
      distance += micros;
    }
    return new long[] {
      changes.size(),
      uses.stream().flatMap(Set::stream).distinct().count(),
      changes.stream().map(Change::key).distinct().count(),
      uses.stream().mapToInt(Set::size).sum(),
      feed.batches().size(),
      ranks,
      earlyRanks,
      oddTimes,
      distance
    };
  }

  private static long rank(List<Domain> domains, List<? extends @Nullable Object> cells) {
    return IntStream.range(0, cells.size()).map(i -> domains.get(i).rank(cells.get(i))).sum();
  }

  private Stream<Feed> removals() {
    Stream<Feed> oneKey = keys().map(key -> without(i -> !changes.get(i).key().equals(key)));
    Stream<Feed> runs =
        Stream.iterate(changes.size() / 2, length -> length > 0, length -> length / 2)
            .flatMap(
                length ->
                    each(
                        changes.size() / length + 1,
                        run -> Stream.of(without(i -> i / length == run))));
    return Stream.concat(oneKey, runs);
  }

  /** Removing b from a, b, a leaves a repeat, so the change after it must go or be altered too. */
  private Stream<Feed> pairedRemovals() {
    if (changes.size() > SHORT_FEED) {
      return each(changes.size(), gone -> Stream.of(without(i -> i == gone || i == gone + 1)));
    }
    List<List<@Nullable Object>> rows =
        new ArrayList<>(changes.stream().map(Change::values).distinct().toList());
    for (int column = 0; column < rules.attributes().size() && column < SHORT_FEED; column++) {
      for (Object cell : simplest(rules.attributes().get(column))) {
        rows.add(Palettes.with(rows.get(0), column, cell));
      }
    }
    return each(
        changes.size(),
        gone -> {
          Shrinks rest = new Shrinks(without(i -> i == gone), rules);
          Stream<Feed> altered =
              rest.changes.stream()
                  .flatMap(
                      old -> rows.stream().map(row -> rest.replacing(old, withValues(old, row))));
          return Stream.of(rest.removals(), rest.regroupings(), rest.reorderings(), altered)
              .flatMap(Function.identity());
        });
  }

  /** Moves the ends of batches: one after every change, one more, or one fewer. */
  private Stream<Feed> regroupings() {
    List<Integer> places = IntStream.range(0, changes.size()).boxed().toList();
    return Stream.concat(
        Stream.of(grouped(changes, places)),
        each(
            changes.size() - 1,
            end -> {
              int step = batchNumbers.get(end).equals(batchNumbers.get(end + 1)) ? 1 : -1;
              List<Integer> numbers =
                  places.stream().map(i -> batchNumbers.get(i) + (i > end ? step : 0)).toList();
              return Stream.of(grouped(changes, numbers));
            }));
  }

  private Stream<Feed> reorderings() {
    List<Change> byTime = changes.stream().sorted(Comparator.comparing(Change::time)).toList();
    List<Change> timesInOrder =
        IntStream.range(0, changes.size())
            .mapToObj(i -> withTime(changes.get(i), byTime.get(i).time()))
            .toList();
    return Stream.concat(
        Stream.of(grouped(byTime, batchNumbers), grouped(timesInOrder, batchNumbers)),
        each(
            changes.size() - 1,
            first -> {
              List<Change> swapped = new ArrayList<>(changes);
              Collections.swap(swapped, first, first + 1);
              return Stream.of(grouped(swapped, batchNumbers));
            }));
  }

  private Stream<Feed> otherKeys() {
    List<Object> first = changes.get(0).key();
    return Stream.concat(
        Stream.of(mapping(change -> withKey(change, first))),
        otherCells(rules.key(), Change::key, Shrinks::withKey));
  }

  private Stream<Feed> otherValues() {
    Stream<Feed> undeleted =
        changes.stream()
            .filter(Change::deletion)
            .map(old -> replacing(old, new Change(old.key(), old.time(), old.values(), false)));
    return Stream.concat(
        undeleted, otherCells(rules.attributes(), Change::values, Shrinks::withValues));
  }

  /** Puts a simple cell in a whole column, in exchange for one value, or in one change. */
  private Stream<Feed> otherCells(
      List<Domain> domains,
      Function<Change, List<? extends @Nullable Object>> cells,
      BiFunction<Change, List<@Nullable Object>, Change> rebuild) {
    List<Feed> feeds = new ArrayList<>();
    for (int i = 0; i < domains.size(); i++) {
      int column = i;
      for (Object simple : simplest(domains.get(column))) {
        BiFunction<Change, @Nullable Object, Change> put =
            (change, cell) ->
                rebuild.apply(change, Palettes.with(cells.apply(change), column, cell));
        feeds.add(mapping(change -> put.apply(change, simple)));
        for (Change one : changes) {
          Object old = cells.apply(one).get(column);
          feeds.add(
              mapping(
                  change -> {
                    Object cell = cells.apply(change).get(column);
                    return Objects.equals(cell, old)
                        ? put.apply(change, simple)
                        : simple.equals(cell) ? put.apply(change, old) : change;
                  }));
          feeds.add(replacing(one, put.apply(one, simple)));
        }
      }
    }
    return feeds.stream();
  }

  /** Keeps the order of the instants, but makes all gaps round, or one gap round or shorter. */
  private Stream<Feed> otherTimes() {
    List<LocalDateTime> instants =
        Stream.concat(Stream.of(rules.times().origin()), changes.stream().map(Change::time))
            .distinct()
            .sorted()
            .toList();
    Stream<Feed> even =
        Pace.UNITS.stream()
            .map(
                unit -> retimed(t -> instants.get(0).plus(unit.multipliedBy(instants.indexOf(t)))));
    return Stream.concat(
        even,
        each(
            instants.size() - 1,
            place -> {
              LocalDateTime end = instants.get(place + 1);
              Duration gap = Duration.between(instants.get(place), end);
              return simplerGaps(gap)
                  .map(other -> retimed(t -> t.isBefore(end) ? t : t.minus(gap).plus(other)));
            }));
  }

  private static Stream<Duration> simplerGaps(Duration gap) {
    return Pace.UNITS.stream()
        .flatMap(
            unit -> {
              long count = gap.dividedBy(unit);
              return Stream.of(1L, 2L, count / 2, count * 3 / 4, count - 1, count, count + 1)
                  .filter(multiple -> multiple > 0 && multiple < 1000)
                  .map(unit::multipliedBy);
            });
  }

  private Stream<List<Object>> keys() {
    return changes.stream().map(Change::key).distinct();
  }

  private Feed without(IntPredicate gone) {
    List<Integer> kept = IntStream.range(0, changes.size()).filter(gone.negate()).boxed().toList();
    return grouped(
        kept.stream().map(changes::get).toList(), kept.stream().map(batchNumbers::get).toList());
  }

  /** Replaces the change's replays too, so that they stay replays. */
  private Feed replacing(Change old, Change replacement) {
    return mapping(change -> change.equals(old) ? replacement : change);
  }

  private Feed retimed(UnaryOperator<LocalDateTime> time) {
    return mapping(change -> withTime(change, time.apply(change.time())));
  }

  private Feed mapping(UnaryOperator<Change> edit) {
    return new Feed(feed.batches().stream().map(b -> b.stream().map(edit).toList()).toList());
  }

  private static Feed grouped(List<Change> changes, List<Integer> batchNumbers) {
    List<List<Change>> batches = new ArrayList<>();
    for (int i = 0; i < changes.size(); i++) {
      if (i == 0 || !batchNumbers.get(i).equals(batchNumbers.get(i - 1))) {
        batches.add(new ArrayList<>());
      }
      batches.get(batches.size() - 1).add(changes.get(i));
    }
    return new Feed(batches);
  }

  private static Stream<Feed> each(int count, IntFunction<Stream<Feed>> feeds) {
    return IntStream.range(0, count).mapToObj(feeds).flatMap(Function.identity());
  }

  private static List<Object> simplest(Domain domain) {
    return domain.values().subList(0, Math.min(4, domain.values().size()));
  }

  private static Change withKey(Change change, List<? extends @Nullable Object> key) {
    List<Object> cells = key.stream().<Object>map(Objects::requireNonNull).toList();
    return new Change(cells, change.time(), change.values(), change.deletion());
  }

  private static Change withValues(Change change, List<@Nullable Object> values) {
    return new Change(change.key(), change.time(), values, change.deletion());
  }

  private static Change withTime(Change change, LocalDateTime time) {
    return new Change(change.key(), time, change.values(), change.deletion());
  }
}
