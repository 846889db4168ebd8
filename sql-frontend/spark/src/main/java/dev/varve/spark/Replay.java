package dev.varve.spark;

import dev.varve.engine.ConflictException;
import dev.varve.engine.History;
import dev.varve.engine.Observation;
import dev.varve.engine.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Runs the engine over one {@link Slice} after another, each in a history of its own.
 *
 * <p>A key's slices come in order of time, so a later one can change only the version that is still
 * open. That version is carried over as one observation, and the rest is forgotten. This is why a
 * key of any depth needs the memory of one slice.
 */
final class Replay {
  private final Supplier<History<Cells, Cells>> histories;
  private final TimeScale scale;
  private final Map<Cells, Version<Cells, Cells>> carried = new HashMap<>();

  Replay(Shape shape) {
    this.histories = shape.histories();
    this.scale = shape.scale();
  }

  /** A history for the next slice of a key. */
  History<Cells, Cells> start(Cells key) {
    History<Cells, Cells> history = histories.get();
    Version<Cells, Cells> open = carried.isEmpty() ? null : carried.remove(key);
    if (open != null) {
      history.observe(key, open.period().from(), open.value());
    }
    return history;
  }

  void apply(History<Cells, Cells> history, List<Observation<Cells, Cells>> observations) {
    try {
      history.apply(observations);
    } catch (ConflictException conflict) {
      if (scale != TimeScale.WHOLE_NUMBER) {
        throw conflict;
      }
      String instant = " at " + conflict.instant();
      String number = " at " + scale.packed(conflict.instant());
      throw new IllegalArgumentException(
          String.valueOf(conflict.getMessage()).replace(instant, number), conflict);
    }
  }

  /** Takes the versions at the end of a slice, and gives those that no later slice can change. */
  List<Version<Cells, Cells>> settle(List<Version<Cells, Cells>> versions, Slice slice) {
    int last = versions.size() - 1;
    boolean open = !slice.isLast() && last >= 0 && versions.get(last).period().to().isEmpty();
    if (open) {
      carried.put(slice.key(), versions.get(last));
    }
    return open ? versions.subList(0, last) : versions;
  }
}
