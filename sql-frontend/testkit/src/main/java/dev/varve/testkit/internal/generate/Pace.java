package dev.varve.testkit.internal.generate;

import com.google.common.collect.Comparators;
import dev.varve.testkit.internal.generate.FeedRules.Times;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the times of one feed. Feeds run at paces from microseconds to months, since SQL that
 * truncates a time fails only on close changes, and a look-back window only on distant ones.
 */
final class Pace {
  /** Round lengths of time, the easiest to read first. */
  static final List<Duration> UNITS =
      List.of(
          Duration.ofDays(1),
          Duration.ofHours(1),
          Duration.ofMinutes(1),
          Duration.ofSeconds(1),
          Duration.ofMillis(1),
          Duration.ofNanos(1000));

  private static final List<Duration> LONG_UNITS = List.of(Duration.ofDays(9), Duration.ofDays(60));
  private static final int ROOM_FOR_LATE_CHANGES = 12;
  private static final int UNITS_IN_A_LONG_BATCH = 30;

  private final Times times;
  private final Dice dice;
  private final List<Duration> units = new ArrayList<>();
  private final NavigableSet<LocalDateTime> used = new TreeSet<>();

  Pace(Times times, Dice dice) {
    this.times = times;
    this.dice = dice;
    List<Duration> choices = new ArrayList<>(UNITS);
    choices.addAll(LONG_UNITS);
    Duration limit = times.maxLateness();
    if (limit != null && dice.chance(0.7)) {
      choices = List.of(limit, limit.dividedBy(2), limit.dividedBy(4), limit.dividedBy(24));
    }
    Duration longest = times.longestGap().dividedBy(UNITS_IN_A_LONG_BATCH);
    for (int count = dice.chance(0.6) ? 1 : 3; count > 0; count--) {
      units.add(Comparators.max(times.tick(), Comparators.min(dice.pick(choices), longest)));
    }
  }

  void record(LocalDateTime time) {
    used.add(time);
  }

  /** A time after all that were recorded. */
  LocalDateTime later() {
    if (used.isEmpty() && !times.landmarks().isEmpty() && dice.chance(0.3)) {
      return times.floor(dice.pick(times.landmarks()).minus(gap()));
    }
    if (used.isEmpty()) {
      Duration lead = dice.pick(units).multipliedBy(1 + dice.below(ROOM_FOR_LATE_CHANGES));
      Duration limit = times.maxLateness();
      boolean leavesRoom = limit != null && lead.plus(limit).compareTo(times.longestGap()) < 0;
      return times.floor(times.origin().plus(leavesRoom ? lead.plus(limit) : lead));
    }
    return times.floor(used.last().plus(gap()));
  }

  /**
   * A time before the newest: as late as allowed, or at or shortly before a recorded time.
   *
   * @param near that recorded time; null for any
   */
  LocalDateTime earlier(@Nullable LocalDateTime near) {
    Duration limit = times.maxLateness();
    if (limit != null && dice.chance(0.25)) {
      return times.floor(used.last().minus(limit).plus(times.tick()).minusNanos(1));
    }
    LocalDateTime anchor = near == null ? dice.pick(List.copyOf(used)) : near;
    LocalDateTime before = used.lower(anchor);
    if (near == null && dice.chance(0.4)) {
      return anchor;
    }
    LocalDateTime time = anchor.minus(gap());
    LocalDateTime bound = before == null ? times.origin() : before;
    if (!time.isAfter(bound) && (before == null || dice.chance(0.7))) {
      time = bound.plus(Duration.between(bound, anchor).dividedBy(2));
    }
    return times.floor(time);
  }

  /** So many times in order, close enough together to be delivered in any order. */
  List<LocalDateTime> withinLateness(int count) {
    Duration limit = times.maxLateness();
    Duration step = limit == null ? gap() : limit.dividedBy(count - 1);
    LocalDateTime first = later();
    return IntStream.range(0, count)
        .mapToObj(i -> times.floor(first.plus(step.multipliedBy(i))))
        .toList();
  }

  private Duration gap() {
    return dice.pick(units).multipliedBy(dice.chance(0.3) ? 1 : 2 + dice.below(3));
  }
}
