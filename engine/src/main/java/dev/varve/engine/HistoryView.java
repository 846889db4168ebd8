package dev.varve.engine;

import static dev.varve.engine.internal.timeline.Mark.NO_SLOT;
import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The reading side of a {@link History}, or a history as it was at a commit.
 *
 * <p>Results are immutable copies. Keys come in the order in which they were first written, and a
 * key's versions in order of time. A lookup costs O(log n) in the key's observations.
 *
 * @param <K> the key
 * @param <V> the value
 */
public sealed class HistoryView<K, V> permits History {
  private static final Interval ALWAYS = new Interval(Long.MIN_VALUE, OPEN);

  final KeyNumbers<K> keys;
  ValuePool<V> values;
  ObservationIndex observations;

  HistoryView(KeyNumbers<K> keys, ValuePool<V> values, ObservationIndex observations) {
    this.keys = keys;
    this.values = values;
    this.observations = observations;
  }

  /** The value that the key had at an instant, or empty if it did not exist then. */
  public final Optional<V> valueAt(K key, Instant instant) {
    return valueAt(key, Micros.floor(instant));
  }

  /** Every key that existed at an instant, with the value that it had. */
  public final Map<K, V> valuesAt(Instant instant) {
    return valuesAt(Micros.floor(instant));
  }

  /** The value of the key's version that has no end, or empty if there is none. */
  public final Optional<V> latestValue(K key) {
    return valueAt(key, OPEN);
  }

  /** The latest value of every key that still exists: the history as a type 1 dimension. */
  public final Map<K, V> latestValues() {
    return valuesAt(OPEN);
  }

  /** Every version: the history as a type 2 dimension. */
  public final List<Version<K, V>> versions() {
    return versionsOverlapping(ALWAYS);
  }

  /** Every version of one key. */
  public final List<Version<K, V>> versions(K key) {
    return versionsOverlapping(key, ALWAYS);
  }

  /** The versions that share an instant with the period. They are not cut to it. */
  public final List<Version<K, V>> versionsOverlapping(Interval period) {
    ImmutableList.Builder<Version<K, V>> found = ImmutableList.builder();
    for (int key = 0; key < keys.size(); key++) {
      collect(keys.get(key), observations.timeline(key), period, found);
    }
    return found.build();
  }

  /** The versions of one key that share an instant with the period. They are not cut to it. */
  public final List<Version<K, V>> versionsOverlapping(K key, Interval period) {
    ImmutableList.Builder<Version<K, V>> found = ImmutableList.builder();
    collect(key, timeline(key), period, found);
    return found.build();
  }

  /** Everything that is stored, hidden repeats and deletions included, but no past commits. */
  public final HistoryExport<K, V> export() {
    return new Exporter<>(this).export();
  }

  private Optional<V> valueAt(K key, long instant) {
    int slot = VersionCursor.slotAt(timeline(key), instant);
    return slot == NO_SLOT ? Optional.empty() : Optional.of(values.get(slot));
  }

  private Map<K, V> valuesAt(long instant) {
    ImmutableMap.Builder<K, V> found = ImmutableMap.builder();
    for (int key = 0; key < keys.size(); key++) {
      int slot = VersionCursor.slotAt(observations.timeline(key), instant);
      if (slot != NO_SLOT) {
        found.put(keys.get(key), values.get(slot));
      }
    }
    return found.buildOrThrow();
  }

  private void collect(
      K key, Timeline line, Interval period, ImmutableList.Builder<Version<K, V>> found) {
    VersionCursor versions = VersionCursor.overlapping(line, period.fromMicros, period.toMicros);
    while (versions.next()) {
      Interval whole = new Interval(versions.from(), versions.to());
      found.add(new Version<>(key, whole, values.get(versions.slot())));
    }
  }

  final Timeline timeline(K key) {
    int number = keys.find(key);
    return number == KeyNumbers.ABSENT ? Timeline.empty() : observations.timeline(number);
  }
}
