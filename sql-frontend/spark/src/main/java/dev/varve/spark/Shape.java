package dev.varve.spark;

import dev.varve.engine.History;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;

/**
 * {@link HistoryRules} with their columns found in a source. It is what a task knows of them.
 *
 * <p>A task reads rows of the keys, the values, the time, whether it is a deletion, the tie-breaks,
 * whether it comes from the table, and its {@linkplain SortPrefix bucket}. It writes rows that
 * start with the keys, the values, the start and the end.
 *
 * @param shown the keys and values, in the order of the result
 * @param tracked the values whose change starts a version
 * @param inheriting the values in which a NULL takes the value before it
 */
record Shape(
    List<StructField> shown,
    List<StructField> keys,
    List<StructField> values,
    StructField time,
    List<StructField> tieBreaks,
    List<StructField> tracked,
    List<StructField> inheriting,
    boolean keepsRepeats)
    implements Serializable {
  static final String FROM = "valid_from";
  static final String TO = "valid_to";

  TimeScale scale() {
    return TimeScale.of(time);
  }

  List<StructField> keysAndValues() {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  int timePlace() {
    return keys.size() + values.size();
  }

  int deletedPlace() {
    return timePlace() + 1;
  }

  int tieBreaksPlace() {
    return deletedPlace() + 1;
  }

  int storedPlace() {
    return tieBreaksPlace() + tieBreaks.size();
  }

  int bucketPlace() {
    return storedPlace() + 1;
  }

  /** Makes empty histories with these settings. */
  Supplier<History<Cells, Cells>> histories() {
    History.Builder<Cells> builder = History.builder();
    if (keepsRepeats) {
      builder.keepRepeats();
    } else if (tracked.size() < values.size()) {
      int[] places = placesOf(tracked);
      builder.track(value -> value.only(places));
    }
    if (!inheriting.isEmpty()) {
      int[] places = placesOf(inheriting);
      builder.fillPartialUpdates((previous, value) -> value.filledFrom(previous, places));
    }
    return builder::build;
  }

  private int[] placesOf(List<StructField> fields) {
    return fields.stream().mapToInt(values::indexOf).toArray();
  }
}
