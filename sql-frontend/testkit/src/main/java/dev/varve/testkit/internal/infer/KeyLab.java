package dev.varve.testkit.internal.infer;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.varve.testkit.internal.infer.RowLab.Delivery;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Experiments on a source whose key is known, but not yet its time or its load. */
final class KeyLab {
  /** What becomes of a key's row when the source no longer holds the key. */
  enum Absence {
    IGNORED,
    CLOSES,
    ERASES
  }

  private final Tracer tracer;
  private final List<SourceField> key;
  private final boolean seesUpdates;
  private final Absence absence;

  /**
   * @param seesUpdates whether the SQL tells an update from a deletion and an insertion
   */
  KeyLab(Tracer tracer, List<SourceField> key, boolean seesUpdates) {
    this.tracer = tracer;
    this.key = key;
    this.seesUpdates = seesUpdates;
    this.absence = afterAnotherKey(Delivery.REPLACE);
  }

  List<SourceField> key() {
    return key;
  }

  Absence absence() {
    return absence;
  }

  /** How a change of a key must be delivered to leave a history. */
  Delivery delivery() {
    return seesUpdates
        ? Delivery.UPDATE
        : absence == Absence.ERASES ? Delivery.APPEND : Delivery.REPLACE;
  }

  /** What becomes of the first key's row when a batch holds only another key. */
  Absence afterAnotherKey(Delivery delivery) {
    Observed seen = tracer.afterChange(delivery, tracer.varying(key));
    if (seen.failure().isPresent() || tracer.survives(seen)) {
      return Absence.IGNORED;
    }
    return ofFirstKey(seen).isEmpty() ? Absence.ERASES : Absence.CLOSES;
  }

  /**
   * Whether the rows that the first key is left with after a second row depend on a time of that
   * row.
   */
  boolean endsPeriods(SourceField time, Map<SourceField, @Nullable Object> row, Delivery delivery) {
    Timetable timetable = tracer.lab().timetable();
    Duration shift = Comparators.min(timetable.gap().dividedBy(2), Duration.ofDays(1));
    Map<SourceField, @Nullable Object> earlier = new HashMap<>(row);
    earlier.put(time, time.at(timetable.event(1).minus(shift)));
    List<ResultColumn> ends =
        tracer.content().stream().filter(one -> !tracer.dependencies().containsKey(one)).toList();
    Observed usual = ofFirstKey(tracer.afterChange(delivery, row));
    Observed moved = ofFirstKey(tracer.afterChange(delivery, earlier));
    return usual.rows().size() == moved.rows().size()
        && !usual.select(ends).equals(moved.select(ends));
  }

  private Observed ofFirstKey(Observed seen) {
    Set<SourceField> parts =
        key.stream().flatMap(part -> tracer.twins(part).stream()).collect(toSet());
    List<ResultColumn> columns =
        tracer.dependencies().keySet().stream()
            .filter(one -> parts.containsAll(tracer.dependencies().get(one)))
            .toList();
    return seen.keeping(
        row -> tracer.first().select(columns).contains(Observed.cells(row, columns)));
  }
}
