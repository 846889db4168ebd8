package dev.varve.engine;

import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.util.ArrayList;
import java.util.List;

/**
 * The versions of one key that a write could change, as they were before it: those that reach into
 * the written period or touch one of its ends. Reading them again afterwards tells what the write
 * did, for far less than a copy of the chunk that holds them.
 */
final class Vicinity<K, V> {
  private record Image<V>(long from, long to, V value) {}

  private final HistoryView<K, V> history;
  private final K key;
  private final long from;
  private final long to;
  private final List<Image<V>> before;

  private Vicinity(HistoryView<K, V> history, K key, Timeline line, long from, long to) {
    this.history = history;
    this.key = key;
    this.from = from - 1;
    this.to = to == OPEN ? OPEN : to + 1;
    this.before = read(line);
  }

  static <K, V> Vicinity<K, V> ofWrite(HistoryView<K, V> history, K key, Interval period) {
    return new Vicinity<>(history, key, history.timeline(key), period.fromMicros, period.toMicros);
  }

  /** An observation holds until the key's next one. */
  static <K, V> Vicinity<K, V> ofObservation(HistoryView<K, V> history, K key, long instant) {
    Timeline line = history.timeline(key);
    return new Vicinity<>(history, key, line, instant, line.instantOrOpen(line.floor(instant) + 1));
  }

  /** How the versions have changed since, in order of their start. */
  List<VersionEdit<V>> edits(long commit) {
    int number = history.keys.find(key);
    List<Image<V>> after = read(history.timeline(key));
    List<VersionEdit<V>> edits = new ArrayList<>(before.size() + after.size());
    for (int i = 0, j = 0; i < before.size() || j < after.size(); ) {
      long start = Math.min(startOf(before, i), startOf(after, j));
      Image<V> old = startOf(before, i) == start ? before.get(i++) : null;
      Image<V> now = startOf(after, j) == start ? after.get(j++) : null;
      VersionEdit<V> edit =
          new VersionEdit<>(
              commit,
              number,
              start,
              old == null ? OPEN : old.to(),
              old == null ? null : old.value(),
              now == null ? OPEN : now.to(),
              now == null ? null : now.value());
      if (edit.differs()) {
        edits.add(edit);
      }
    }
    return edits;
  }

  private long startOf(List<Image<V>> images, int index) {
    return index < images.size() ? images.get(index).from() : OPEN;
  }

  private List<Image<V>> read(Timeline line) {
    List<Image<V>> images = new ArrayList<>(4);
    for (VersionCursor each = VersionCursor.overlapping(line, from, to); each.next(); ) {
      images.add(new Image<>(each.from(), each.to(), history.values.get(each.slot())));
    }
    return images;
  }
}
