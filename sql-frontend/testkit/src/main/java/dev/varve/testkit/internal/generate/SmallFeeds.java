package dev.varve.testkit.internal.generate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every feed of up to a few changes, as a tree that grows by one batch at a time.
 *
 * <p>A change has one of two keys; one of two rows, a row of NULLs or a deletion; and one of as
 * many instants as there may be changes. Feeds that differ only by symmetry are left out: keys and
 * rows are first used in their order, the instants used are the first ones, and a batch is sorted
 * unless a source records the order of its rows.
 */
public final class SmallFeeds {
  /**
   * A batch that may follow.
   *
   * @param inputs those that its own changes use
   * @param isComplete whether the feed then skips no instant. One that does is only a step on the
   *     way to longer feeds
   */
  public record Extension(List<Change> batch, Set<Input> inputs, boolean isComplete) {}

  /** A change, and which instant, key and row it has. A deletion or a row of NULLs has row -1. */
  private record Choice(Change change, int instant, int key, int row) {}

  private final FeedRules rules;
  private final int bound;
  private final List<Choice> choices = new ArrayList<>();
  private final Map<Change, Choice> byChange = new HashMap<>();

  private SmallFeeds(FeedRules rules, int bound, Duration gap) {
    this.rules = rules;
    this.bound = bound;
    List<List<Object>> keys = new FeedGenerator(rules).distinctKeys(2);
    for (int instant = 0; instant < bound; instant++) {
      LocalDateTime time = rules.times().origin().plus(gap.multipliedBy(instant + 1L));
      for (int key = 0; key < keys.size(); key++) {
        for (List<Object> inSource : rules.inEachSource(keys.get(key))) {
          add(new Change(inSource, time, row(domain -> nth(domain, 0)), false), instant, key, 0);
          add(new Change(inSource, time, row(domain -> nth(domain, 1)), false), instant, key, 1);
          add(new Change(inSource, time, row(SmallFeeds::nullIfAllowed), false), instant, key, -1);
          add(new Change(inSource, time, row(domain -> nth(domain, 0)), true), instant, key, -1);
        }
      }
    }
  }

  /** One tree with changes a day apart, if they may be, and one within a day if that matters. */
  public static List<SmallFeeds> upTo(int bound, FeedRules rules) {
    FeedRules.Times times = rules.times();
    Duration room =
        Comparators.min(
            times.longestGap(), requireNonNullElse(times.maxLateness(), times.longestGap()));
    Stream<Duration> fitting =
        Pace.UNITS.stream()
            .filter(unit -> unit.multipliedBy(bound).compareTo(room) <= 0)
            .map(unit -> Comparators.max(unit, times.tick()));
    return Stream.concat(fitting, Stream.of(times.tick()))
        .distinct()
        .limit(rules.inputs().contains(Input.SAME_DAY) ? 2 : 1)
        .map(gap -> new SmallFeeds(rules, bound, gap))
        .toList();
  }

  /** Every change that a feed of this tree may hold. */
  public List<Change> changes() {
    return Lists.transform(choices, Choice::change);
  }

  /** Every batch of a size that may follow a feed of this tree. */
  public List<Extension> after(Feed feed, int size) {
    List<Choice> chosen = new ArrayList<>();
    feed.changes().forEach(change -> chosen.add(requireNonNull(byChange.get(change))));
    List<Extension> found = new ArrayList<>();
    extend(feed, chosen, List.of(), size, 0, found);
    return found;
  }

  private void extend(
      Feed feed,
      List<Choice> chosen,
      List<Change> batch,
      int size,
      int from,
      List<Extension> found) {
    for (int i = from; i < choices.size(); i++) {
      if (!isNextInOrder(choices.get(i), chosen)) {
        continue;
      }
      chosen.add(choices.get(i));
      List<Change> longer =
          ImmutableList.<Change>builder().addAll(batch).add(choices.get(i).change()).build();
      int skipped = skippedInstants(chosen);
      boolean fillable = rules.inputs().contains(Input.LATE) && skipped <= bound - chosen.size();
      List<Set<Input>> uses =
          skipped == 0 || fillable ? FeedWalk.uses(feed.then(longer), rules).orElse(null) : null;
      if (uses != null && longer.size() < size) {
        extend(feed, chosen, longer, size, rules.shape().seesArrival() ? 0 : i, found);
      } else if (uses != null) {
        Set<Input> inputs = EnumSet.noneOf(Input.class);
        uses.subList(uses.size() - size, uses.size()).forEach(inputs::addAll);
        found.add(new Extension(longer, inputs, skipped == 0));
      }
      chosen.remove(chosen.size() - 1);
    }
  }

  private boolean isNextInOrder(Choice next, List<Choice> chosen) {
    return (next.key() == 0 || !chosen.isEmpty())
        && (next.row() < 1
            || chosen.stream()
                .anyMatch(earlier -> earlier.row() == 0 && sharesRows(earlier, next)));
  }

  /** Sources that are joined have rows of their own, which can be swapped without the others'. */
  private boolean sharesRows(Choice one, Choice other) {
    return rules.shape().isUnion()
        || rules.partOf(one.change()).equals(rules.partOf(other.change()));
  }

  private static int skippedInstants(List<Choice> chosen) {
    BitSet used = new BitSet();
    chosen.forEach(choice -> used.set(choice.instant()));
    return used.length() - used.cardinality();
  }

  private void add(Change change, int instant, int key, int row) {
    Choice choice = new Choice(rules.normal(change), instant, key, row);
    if (byChange.putIfAbsent(choice.change(), choice) == null) {
      choices.add(choice);
    }
  }

  private List<@Nullable Object> row(Function<Domain, @Nullable Object> cell) {
    List<@Nullable Object> row = new ArrayList<>();
    rules.attributes().forEach(domain -> row.add(cell.apply(domain)));
    return row;
  }

  private static Object nth(Domain domain, int place) {
    return domain.values().get(Math.min(place, domain.values().size() - 1));
  }

  private static @Nullable Object nullIfAllowed(Domain domain) {
    return domain.nullable() ? null : nth(domain, 0);
  }
}
