package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Observations in the layout that a task {@linkplain Shape reads}, and the plan that takes them
 * through the tasks: one shuffle by key, one sort and one pass.
 *
 * @param snapshots the times of the full snapshots that the rows are; empty for changes
 */
record Feed(Shape shape, Dataset<Row> rows, NavigableSet<Instant> snapshots) {
  static Feed ofChanges(HistoryRules rules, Dataset<Row> changes) {
    Shape shape = rules.shape(changes.schema());
    List<Column> tieBreaks = shape.tieBreaks().stream().map(f -> Columns.named(f.name())).toList();
    Column time = Columns.named(shape.time().name());
    Dataset<Row> rows = changes.select(pack(shape, time, rules.isDeletion(), tieBreaks, false));
    return new Feed(shape, rows, new TreeSet<>());
  }

  /** A row that is marked as deleted counts as missing, and no row has a tie-break. */
  static Feed ofSnapshots(HistoryRules rules, Dataset<Row> snapshots, Dataset<Row> times) {
    Shape shape = rules.shape(snapshots.schema());
    checkArgument(shape.inheriting().isEmpty(), "Rules that ignore NULL updates take no snapshots");
    List<Column> tieBreaks =
        shape.tieBreaks().stream().map(field -> lit(null).cast(field.dataType())).toList();
    Column time = Columns.named(shape.time().name());
    Dataset<Row> rows =
        snapshots
            .where(not(rules.isDeletion()))
            .select(pack(shape, time, lit(false), tieBreaks, false));
    NavigableSet<Instant> instants = instants(shape, times);
    checkArgument(!instants.isEmpty() || rows.isEmpty(), "There are rows, but no snapshot's time");
    return new Feed(shape, rows, instants);
  }

  /** Collects a column of times. */
  static NavigableSet<Instant> instants(Shape shape, Dataset<Row> times) {
    DataType type = shape.time().dataType();
    StructField[] fields = times.schema().fields();
    checkArgument(
        fields.length == 1 && fields[0].dataType().equals(type),
        "The times of the snapshots must be one column of type %s, but are %s",
        type.sql(),
        times.schema().sql());
    TimeScale scale = shape.scale();
    NavigableSet<Instant> instants = new TreeSet<>();
    Column packed = scale.pack(Columns.named(fields[0].name()), type);
    for (Row row : times.select(packed).distinct().collectAsList()) {
      checkArgument(!row.isNullAt(0), "The time of a snapshot is NULL");
      instants.add(scale.instant(row.get(0)));
    }
    return instants;
  }

  /** The columns of a task's input, from rows that have the keys and values under their names. */
  static Column[] pack(
      Shape shape, Column time, Column deleted, List<Column> tieBreaks, boolean stored) {
    List<Column> columns = new ArrayList<>();
    for (StructField field : shape.keysAndValues()) {
      columns.add(Carrier.pack(Columns.named(field.name()), field.dataType()));
    }
    columns.add(shape.scale().pack(time, shape.time().dataType()));
    columns.add(deleted);
    for (int i = 0; i < tieBreaks.size(); i++) {
      columns.add(Carrier.pack(tieBreaks.get(i), shape.tieBreaks().get(i).dataType()));
    }
    columns.add(lit(stored));
    return numbered(columns);
  }

  /** Names columns by their places, for {@link #at}. */
  static Column[] numbered(List<Column> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(place -> columns.get(place).as(nameAt(place)))
        .toArray(Column[]::new);
  }

  /** The history of these rows alone. */
  Dataset<Row> versions() {
    return run(new VersionTask(shape, snapshots), List.of())
        .select(unpackVersion().toArray(Column[]::new));
  }

  /**
   * Sorts the rows for a task, and gives what it writes.
   *
   * @param more the types that it writes after a version's end
   */
  Dataset<Row> run(MapPartitionsFunction<Row, Row> task, List<DataType> more) {
    List<DataType> types = new ArrayList<>();
    IntStream.rangeClosed(0, shape.timePlace()).forEach(place -> types.add(typeAt(place)));
    types.add(typeAt(shape.timePlace()));
    types.addAll(more);
    StructField[] written =
        IntStream.range(0, types.size())
            .mapToObj(place -> Columns.field(nameAt(place), types.get(place)))
            .toArray(StructField[]::new);

    List<Column> keys = IntStream.range(0, shape.keys().size()).mapToObj(Feed::at).toList();
    List<Column> order = new ArrayList<>();
    order.add(SortPrefix.of(keys, shape.scale().ticks(at(shape.timePlace()))));
    order.addAll(keys);
    order.add(at(shape.timePlace()));
    IntStream.range(shape.tieBreaksPlace(), shape.storedPlace()).forEach(i -> order.add(at(i)));
    return rows.repartition(keys.toArray(Column[]::new))
        .sortWithinPartitions(order.toArray(Column[]::new))
        .withColumn(nameAt(shape.bucketPlace()), SortPrefix.bucket(keys))
        .mapPartitions(task, Encoders.row(new StructType(written)));
  }

  /** The columns of a version, from the rows that a task has written. */
  List<Column> unpackVersion() {
    List<StructField> packed = shape.keysAndValues();
    DataType timeType = shape.time().dataType();
    return Stream.concat(
            shape.shown().stream()
                .map(f -> Carrier.unpack(at(packed.indexOf(f)), f.dataType()).as(f.name())),
            Stream.of(
                shape.scale().unpack(at(packed.size()), timeType).as(Shape.FROM),
                shape.scale().unpack(at(packed.size() + 1), timeType).as(Shape.TO)))
        .toList();
  }

  DataType typeAt(int place) {
    return rows.schema().fields()[place].dataType();
  }

  static Column at(int place) {
    return col(nameAt(place));
  }

  private static String nameAt(int place) {
    return "cell" + place;
  }
}
