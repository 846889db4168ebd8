package dev.varve.testkit.internal.search;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Failure;
import java.util.Comparator;
import java.util.Set;

/**
 * The smallest feed that was found to break a pipeline in one way.
 *
 * @param needs the inputs that it uses; none for a tidy feed
 * @param origin how it was found
 */
public record Finding(Set<Input> needs, Failure failure, String origin) {
  /** The most ordinary first: by few inputs, by the feed alone, and by few changes. */
  static final Comparator<Finding> ORDER =
      Comparator.<Finding, Integer>comparing(one -> one.needs.size())
          .thenComparing(one -> one.failure.disturbance().law() != null)
          .thenComparing(one -> one.failure.size())
          .thenComparing(
              one -> one.needs, Comparators.lexicographical(Comparator.<Input>naturalOrder()));

  /** Such as {@code late with repeats}. */
  public String name() {
    return needs.isEmpty()
        ? "in order"
        : needs.stream().map(Input::toString).collect(joining(" with "));
  }
}
