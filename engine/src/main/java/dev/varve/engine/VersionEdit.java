package dev.varve.engine;

import static dev.varve.engine.internal.timeline.VersionDiff.NONE;
import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import dev.varve.engine.internal.timeline.VersionDiff;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The before and after images of the version with one key number and start, as one flat object. A
 * null value says that there was no such version on that side.
 */
record VersionEdit<V>(
    long commit,
    int key,
    long from,
    long beforeTo,
    @Nullable V before,
    long afterTo,
    @Nullable V after) {

  /** Reports the versions that differ between a ledger and its fork, by key number and start. */
  static <V> void between(
      ObservationIndex earlier,
      ObservationIndex later,
      ValuePool<V> values,
      long commit,
      Consumer<VersionEdit<V>> sink) {
    later.compare(
        earlier,
        (key, old, now) ->
            VersionDiff.between(
                old,
                now,
                (i, j) -> {
                  VersionEdit<V> edit =
                      new VersionEdit<>(
                          commit,
                          key,
                          i == NONE ? now.instant(j) : old.instant(i),
                          end(old, i),
                          value(old, i, values),
                          end(now, j),
                          value(now, j, values));
                  if (edit.differs()) {
                    sink.accept(edit);
                  }
                }));
  }

  private static long end(Timeline line, int index) {
    return index == NONE ? Timeline.OPEN : VersionCursor.end(line, index);
  }

  private static <V> @Nullable V value(Timeline line, int index, ValuePool<V> values) {
    return index == NONE ? null : values.get(VersionCursor.slot(line, index));
  }

  boolean differs() {
    return beforeTo != afterTo || !Objects.equals(before, after);
  }

  /** This edit and a later one of the same version, as one. */
  VersionEdit<V> then(VersionEdit<V> next) {
    return new VersionEdit<>(next.commit, key, from, beforeTo, before, next.afterTo, next.after);
  }

  <K> Change<K, V> toChange(K keyObject) {
    if (before == null) {
      return new Change.Insert<>(version(keyObject, afterTo, requireNonNull(after)));
    }
    Version<K, V> old = version(keyObject, beforeTo, before);
    return after == null
        ? new Change.Delete<>(old)
        : new Change.Update<>(old, version(keyObject, afterTo, after));
  }

  private <K> Version<K, V> version(K keyObject, long to, V value) {
    return new Version<>(keyObject, new Interval(from, to), value);
  }
}
