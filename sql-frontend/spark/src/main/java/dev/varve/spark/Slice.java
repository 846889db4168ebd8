package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;

import dev.varve.engine.Observation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.spark.sql.Row;

/**
 * A stretch of one key's observations, in order of time. All that share an instant are in one
 * slice.
 *
 * @param until the first instant of the key's next slice, or {@link Instant#MAX} if this is its
 *     last
 */
record Slice(Cells key, List<Entry> entries, Instant until) {
  /**
   * An observation and the row that it was read from.
   *
   * @param stored whether it comes from a {@link HistoryTable}, and not from the new batch
   */
  record Entry(Observation<Cells, Cells> observation, Row row, boolean stored) {}

  boolean isLast() {
    return until.equals(Instant.MAX);
  }

  Instant from() {
    return entries.get(0).observation.at();
  }

  /** What the table has observed, with the deletions that its snapshots imply. */
  List<Observation<Cells, Cells>> stored(NavigableSet<Instant> snapshots) {
    return observations(true, snapshots);
  }

  /** What the batch observes, with the deletions that its snapshots imply. */
  List<Observation<Cells, Cells>> fresh(NavigableSet<Instant> snapshots) {
    return observations(false, snapshots);
  }

  private List<Observation<Cells, Cells>> observations(
      boolean stored, NavigableSet<Instant> snapshots) {
    List<Observation<Cells, Cells>> observations = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      if (entry.stored == stored) {
        observations.add(entry.observation);
      }
    }
    if (snapshots.isEmpty()) {
      return observations;
    }
    NavigableSet<Instant> absences = nearby(snapshots);
    for (Observation<Cells, Cells> observation : observations) {
      checkArgument(
          absences.remove(observation.at()) || stored || snapshots.contains(observation.at()),
          "A row of key %s has a time that is not among those of the snapshots",
          key);
    }
    absences.forEach(at -> observations.add(Observation.deletion(key, at)));
    return observations;
  }

  /**
   * The snapshots that can matter: each that is at an observation's instant, or is the first after
   * it. So the work for a key does not grow with the snapshots that it is missing from.
   */
  private NavigableSet<Instant> nearby(NavigableSet<Instant> snapshots) {
    NavigableSet<Instant> nearby = new TreeSet<>();
    for (Entry entry : entries) {
      Instant at = entry.observation.at();
      if (snapshots.contains(at)) {
        nearby.add(at);
      }
      Instant next = snapshots.higher(at);
      if (next != null && next.isBefore(until)) {
        nearby.add(next);
      }
    }
    return nearby;
  }
}
