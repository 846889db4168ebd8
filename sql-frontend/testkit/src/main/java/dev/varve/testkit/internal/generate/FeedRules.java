package dev.varve.testkit.internal.generate;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides whether a feed is a fair test of a pipeline.
 *
 * @param key with several sources, the last domain holds their names
 * @param compared the places of the attributes that are judged; others do not keep a change from
 *     being a repeat
 * @param reservedKeys keys that the pipeline's set-up uses for rows of its own
 */
public record FeedRules(
    List<Domain> key,
    List<Domain> attributes,
    List<Integer> compared,
    Set<Input> inputs,
    Shape shape,
    Times times,
    Set<List<@Nullable Object>> reservedKeys) {
  public FeedRules {
    inputs = Sets.immutableEnumSet(inputs);
    reservedKeys = Set.copyOf(reservedKeys);
  }

  /**
   * What kind of sources there are.
   *
   * @param clocked whether each change happens as it is delivered, so a batch has one instant
   * @param isUnion whether all sources tell one story of a key
   * @param daily whether the target cannot tell the changes of one day apart
   * @param seesArrival whether a source records the order of the rows in a batch
   * @param newKeysOnly whether a source refuses a second row of a key, so random feeds have none
   * @param lastWins whether the load orders rows that have no time by the number of their arrival
   */
  public record Shape(
      List<Part> parts,
      boolean clocked,
      boolean isUnion,
      boolean daily,
      boolean seesArrival,
      boolean newKeysOnly,
      boolean lastWins) {}

  /** One source, and the places of its attributes from {@code first} to before {@code end}. */
  public record Part(String name, int first, int end, boolean canDelete, boolean onlyDeletes) {}

  public FeedRules withInputs(Set<Input> allowed) {
    return new FeedRules(key, attributes, compared, allowed, shape, times, reservedKeys);
  }

  public FeedRules withNewKeysOnly() {
    return with(/* newKeysOnly= */ true, shape.lastWins());
  }

  public FeedRules withLastWinning() {
    return with(shape.newKeysOnly(), /* lastWins= */ true);
  }

  private FeedRules with(boolean newKeysOnly, boolean lastWins) {
    Shape other =
        new Shape(
            shape.parts(),
            shape.clocked(),
            shape.isUnion(),
            shape.daily(),
            shape.seesArrival(),
            newKeysOnly,
            lastWins);
    return new FeedRules(key, attributes, compared, inputs, other, times, reservedKeys);
  }

  public FeedRules withTimes(Times other) {
    return new FeedRules(key, attributes, compared, inputs, shape, other, reservedKeys);
  }

  public FeedRules withDomains(List<Domain> ofKey, List<Domain> ofAttributes) {
    return new FeedRules(ofKey, ofAttributes, compared, inputs, shape, times, reservedKeys);
  }

  public FeedRules withReservedKeys(Set<List<@Nullable Object>> reserved) {
    return new FeedRules(key, attributes, compared, inputs, shape, times, reserved);
  }

  public boolean hasMarkers() {
    return key.stream().anyMatch(domain -> !domain.markers().isEmpty())
        || attributes.stream().anyMatch(domain -> !domain.markers().isEmpty());
  }

  boolean isReserved(List<Object> changeKey) {
    return reservedKeys.contains(entity(changeKey));
  }

  /** A change's key without the name of its source. */
  List<Object> entity(List<Object> changeKey) {
    return shape.parts().size() == 1 ? changeKey : changeKey.subList(0, changeKey.size() - 1);
  }

  /** The key of a change to each source, for the same entity. */
  List<List<Object>> inEachSource(List<Object> changeKey) {
    return shape.parts().size() == 1
        ? List.of(changeKey)
        : shape.parts().stream()
            .<List<Object>>map(
                part -> ImmutableList.builder().addAll(entity(changeKey)).add(part.name()).build())
            .toList();
  }

  Part partOf(Change change) {
    if (shape.parts().size() == 1) {
      return shape.parts().get(0);
    }
    Object name = change.key().get(change.key().size() - 1);
    return shape.parts().stream().filter(part -> part.name().equals(name)).findAny().orElseThrow();
  }

  /** The change with the simplest value in every attribute of the other sources. */
  Change normal(Change change) {
    if (shape.parts().size() == 1) {
      return change;
    }
    Part part = partOf(change);
    List<@Nullable Object> values = new ArrayList<>(change.values());
    for (int i = 0; i < values.size(); i++) {
      if (i < part.first() || i >= part.end()) {
        values.set(i, attributes.get(i).values().get(0));
      }
    }
    return new Change(change.key(), change.time(), values, change.deletion());
  }

  /**
   * When changes may happen: a whole number of ticks after the origin, and before the horizon.
   *
   * @param maxLateness how far a change may lie before the newest time at the end of its batch
   * @param longestGap how far the clock should move for one batch, at most. This is only advice
   * @param landmarks times that feeds should sometimes cross, such as a change of a zone's clocks
   */
  public record Times(
      LocalDateTime origin,
      LocalDateTime horizon,
      Duration tick,
      @Nullable Duration maxLateness,
      Duration longestGap,
      List<LocalDateTime> landmarks) {
    public Times endingBy(LocalDateTime end) {
      return new Times(
              origin, Comparators.min(horizon, end), tick, maxLateness, longestGap, landmarks)
          .withGapsUpTo(Duration.between(origin, end).dividedBy(2));
    }

    public Times withGapsUpTo(Duration gap) {
      return new Times(
          origin, horizon, tick, maxLateness, Comparators.min(longestGap, gap), landmarks);
    }

    boolean contains(LocalDateTime time) {
      return time.isAfter(origin) && time.isBefore(horizon) && time.equals(floor(time));
    }

    /** The last tick at or before a time. */
    LocalDateTime floor(LocalDateTime time) {
      long micros = ChronoUnit.MICROS.between(origin, time);
      long step = tick.toNanos() / 1000;
      return origin.plus(Math.floorDiv(micros, step) * step, ChronoUnit.MICROS);
    }
  }
}
