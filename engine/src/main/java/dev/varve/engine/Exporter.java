package dev.varve.engine;

import static com.google.common.base.Preconditions.checkArgument;

import dev.varve.engine.HistoryExport.Entry;
import dev.varve.engine.HistoryExport.Status;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.rules.Observations;
import dev.varve.engine.internal.rules.Policy;
import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.Timelines;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Turns a history's index and values into a {@link HistoryExport}, and back. */
final class Exporter<K, V> {
  private final KeyNumbers<K> keys;
  private final ValuePool<V> values;
  private final ObservationIndex index;

  Exporter(HistoryView<K, V> history) {
    this.keys = history.keys;
    this.values = history.values;
    this.index = history.observations;
  }

  HistoryExport<K, V> export() {
    List<Entry<K, V>> entries = new ArrayList<>();
    for (int key = 0; key < keys.size(); key++) {
      for (Status status : Status.values()) {
        Timeline line = timelinesOf(status).get(key);
        for (int i = 0; i < line.size(); i++) {
          if (Mark.is(line.mark(i), Mark.WRITTEN) == (status == Status.WRITTEN)) {
            entries.add(entry(keys.get(key), line.instant(i), line.mark(i), status));
          }
        }
      }
    }
    Timeline snapshots = index.snapshots();
    return new HistoryExport<>(
        entries,
        IntStream.range(0, snapshots.size())
            .mapToObj(i -> Micros.toInstant(snapshots.instant(i)))
            .toList());
  }

  /** Fills an empty history. */
  void restore(HistoryExport<K, V> export, Policy policy) {
    for (Entry<K, V> entry : export.entries()) {
      Observation<K, V> observation = entry.observation();
      int key = keys.add(observation.key());
      long instant = Micros.exact(observation.at());
      boolean inForce = entry.status() == Status.OBSERVED || entry.status() == Status.WRITTEN;
      checkArgument(
          !inForce || !index.timeline(key).contains(instant),
          "Two entries are in force for key %s at %s",
          observation.key(),
          observation.at());
      timelinesOf(entry.status()).add(key, instant, mark(entry));
    }
    long[] snapshots = export.snapshots().stream().mapToLong(Micros::exact).toArray();
    new Observations(index, values, policy).completeRestore(snapshots, keys.size());
  }

  private Timelines timelinesOf(Status status) {
    return switch (status) {
      case OBSERVED, WRITTEN -> index.inForce;
      case OVERRULED -> index.overruled;
      case DISPLACED -> index.displaced;
    };
  }

  private Entry<K, V> entry(K key, long instant, int mark, Status status) {
    int slot = Mark.slot(mark);
    // What a direct write keeps of a neighbour shares its slot, but is no observation of a feed.
    boolean fed = slot != Mark.NO_SLOT && status != Status.WRITTEN;
    int given = fed ? values.observed(slot) : slot;
    Observation<K, V> observation =
        new Observation<>(
            key,
            Micros.toInstant(instant),
            Mark.is(mark, Mark.DELETION) ? Optional.empty() : Optional.of(values.get(given)),
            fed ? values.tieBreak(given) : OptionalLong.empty());
    Optional<V> filled =
        given == slot || values.same(given, slot)
            ? Optional.empty()
            : Optional.of(values.get(slot));
    return new Entry<>(observation, status, filled, Mark.is(mark, Mark.PINNED));
  }

  private int mark(Entry<K, V> entry) {
    int mark = values.markOf(entry.observation());
    if (entry.filled().isPresent()) {
      mark = Mark.withSlot(mark, values.addFilled(entry.filled().get(), Mark.slot(mark)));
    }
    return mark
        | (entry.status() == Status.WRITTEN ? Mark.WRITTEN : 0)
        | (entry.boundary() ? Mark.PINNED : 0);
  }
}
