package dev.varve.engine;

import static dev.varve.engine.internal.timeline.VersionDiff.NONE;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import dev.varve.engine.internal.timeline.VersionDiff;
import java.util.List;

/** Finds the versions that differ between two indexes over the same values. */
final class VersionChanges {
  /** Receives the first entries of two versions with one start. One may be {@code NONE}. */
  private interface Listener {
    void accept(int key, Timeline before, int beforeIndex, Timeline after, int afterIndex);
  }

  private VersionChanges() {}

  static Applied count(
      ObservationIndex earlier, ObservationIndex later, ValuePool<?> values, int ignored) {
    int[] counts = new int[3];
    find(
        earlier,
        later,
        values,
        (key, before, i, after, j) -> counts[i == NONE ? 0 : j == NONE ? 2 : 1]++);
    return new Applied(counts[0], counts[1], counts[2], ignored);
  }

  /** By key number and start. */
  static <K, V> List<Change<K, V>> list(
      ObservationIndex earlier, ObservationIndex later, KeyNumbers<K> keys, ValuePool<V> values) {
    ImmutableList.Builder<Change<K, V>> changes = ImmutableList.builder();
    find(
        earlier,
        later,
        values,
        (number, before, i, after, j) -> {
          K key = keys.get(number);
          if (i == NONE) {
            changes.add(new Change.Insert<>(version(key, after, j, values)));
          } else if (j == NONE) {
            changes.add(new Change.Delete<>(version(key, before, i, values)));
          } else {
            changes.add(
                new Change.Update<>(
                    version(key, before, i, values), version(key, after, j, values)));
          }
        });
    return changes.build();
  }

  private static void find(
      ObservationIndex earlier, ObservationIndex later, ValuePool<?> values, Listener listener) {
    later.compare(
        earlier,
        (key, before, after) ->
            VersionDiff.between(
                before,
                after,
                (i, j) -> {
                  if (i == NONE
                      || j == NONE
                      || VersionCursor.end(before, i) != VersionCursor.end(after, j)
                      || !values.same(
                          VersionCursor.slot(before, i), VersionCursor.slot(after, j))) {
                    listener.accept(key, before, i, after, j);
                  }
                }));
  }

  private static <K, V> Version<K, V> version(
      K key, Timeline line, int index, ValuePool<V> values) {
    Interval period = new Interval(line.instant(index), VersionCursor.end(line, index));
    return new Version<>(key, period, values.get(VersionCursor.slot(line, index)));
  }
}
