package dev.varve.testkit.internal.generate;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Input;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides whether a feed is a fair test of a pipeline.
 *
 * @param compared the places of the attributes that are judged; others do not keep a change from
 *     being a repeat
 * @param upsert whether the source holds one row for each key, changed at the clock's time
 * @param reservedKeys keys that the pipeline's set-up uses for rows of its own
 */
public record FeedRules(
    List<Domain> key,
    List<Domain> attributes,
    List<Integer> compared,
    Set<Input> inputs,
    boolean upsert,
    Times times,
    Set<List<@Nullable Object>> reservedKeys) {

  public FeedRules {
    inputs = Sets.immutableEnumSet(inputs);
    reservedKeys = Set.copyOf(reservedKeys);
  }

  public FeedRules withInputs(Set<Input> allowed) {
    return new FeedRules(key, attributes, compared, allowed, upsert, times, reservedKeys);
  }

  public FeedRules withTimes(Times other) {
    return new FeedRules(key, attributes, compared, inputs, upsert, other, reservedKeys);
  }

  public boolean hasMarkers() {
    return key.stream().anyMatch(domain -> !domain.markers().isEmpty())
        || attributes.stream().anyMatch(domain -> !domain.markers().isEmpty());
  }

  /**
   * When changes may happen: a whole number of ticks after the origin, and before the horizon.
   *
   * @param maxLateness how far a change may lie before the newest time at the end of its batch
   * @param longestGap how far the clock should move for one batch, at most. This is only advice
   */
  public record Times(
      LocalDateTime origin,
      LocalDateTime horizon,
      Duration tick,
      @Nullable Duration maxLateness,
      Duration longestGap) {

    public Times endingBy(LocalDateTime end) {
      return new Times(origin, Comparators.min(horizon, end), tick, maxLateness, longestGap)
          .withGapsUpTo(Duration.between(origin, end).dividedBy(2));
    }

    public Times withGapsUpTo(Duration gap) {
      return new Times(origin, horizon, tick, maxLateness, Comparators.min(longestGap, gap));
    }

    boolean contains(LocalDateTime time) {
      return time.isAfter(origin) && time.isBefore(horizon) && time.equals(floor(time));
    }

    /** The last tick at or before a time. */
    LocalDateTime floor(LocalDateTime time) {
      long ticks = Math.floorDiv(Duration.between(origin, time).toMillis(), tick.toMillis());
      return origin.plus(Duration.ofMillis(ticks * tick.toMillis()));
    }
  }
}
