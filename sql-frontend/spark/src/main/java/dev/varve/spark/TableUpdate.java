package dev.varve.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Applies one batch to a {@link HistoryTable}, by one MERGE. It writes no SQL text. */
final class TableUpdate {
  private static final String REMOVED = "varve_removed";

  private final String name;
  private final Feed batch;
  private final Shape shape;
  private final TableFormat format;

  /** Inside {@code foreachBatch}, a batch has a session of its own. */
  private final SparkSession spark;

  TableUpdate(String name, Feed batch) {
    this.name = name;
    this.batch = batch;
    this.shape = batch.shape();
    this.format = new TableFormat(shape);
    this.spark = batch.rows().sparkSession();
  }

  void run() {
    createIfMissing();
    Dataset<Row> table = spark.table(name);
    format.requireIn(table, name);
    batch.rows().persist();
    try {
      if (!batch.snapshots().isEmpty()) {
        merge(changes(table, observations(table)), lit(true));
      } else if (!batch.rows().isEmpty()) {
        TouchedKeys keys = new TouchedKeys(batch);
        Column filter = keys.filter();
        merge(changes(table, keys.among(observations(table.where(filter)))), filter);
      }
    } finally {
      batch.rows().unpersist();
    }
  }

  private void createIfMissing() {
    format
        .header(spark)
        .write()
        .format("delta")
        .mode(SaveMode.Ignore)
        .partitionBy(Kind.COLUMN)
        // A changed row is marked as gone, and the others in its file are not copied.
        .option("delta.enableDeletionVectors", "true")
        // A column may have any name.
        .option("delta.columnMapping.mode", "name")
        .saveAsTable(name);
  }

  /** The table's observations, in a task's layout. */
  private Dataset<Row> observations(Dataset<Row> table) {
    List<Column> tieBreaks =
        IntStream.range(0, shape.tieBreaks().size())
            .mapToObj(i -> col(TableFormat.tieBreak(i)))
            .toList();
    return Kind.OBSERVATION
        .rowsOf(table)
        .select(Feed.pack(shape, col(Shape.FROM), col(TableFormat.DELETED), tieBreaks, true));
  }

  /** The rows to write, under the table's names, and those to remove. */
  private Dataset<Row> changes(Dataset<Row> table, Dataset<Row> stored) {
    NavigableSet<Instant> known =
        Feed.instants(shape, Kind.SNAPSHOT.rowsOf(table).select(Shape.FROM));
    List<DataType> types = new ArrayList<>(List.of(StringType, BooleanType, BooleanType));
    List<Column> columns = new ArrayList<>(batch.unpackVersion());
    for (String flag : List.of(Kind.COLUMN, TableFormat.DELETED, REMOVED)) {
      columns.add(Feed.at(columns.size()).as(flag));
    }
    for (int i = 0; i < shape.tieBreaks().size(); i++) {
      types.add(batch.typeAt(shape.tieBreaksPlace() + i));
      Column cell = Feed.at(columns.size());
      columns.add(
          Carrier.unpack(cell, shape.tieBreaks().get(i).dataType()).as(TableFormat.tieBreak(i)));
    }
    Dataset<Row> changes =
        new Feed(shape, stored.union(batch.rows()), batch.snapshots())
            .run(new UpdateTask(shape, known, batch.snapshots()), types);
    List<Row> snapshots = snapshotRows(Sets.difference(batch.snapshots(), known), columns.size());
    return changes
        .union(spark.createDataFrame(snapshots, changes.schema()))
        .select(columns.toArray(Column[]::new));
  }

  private List<Row> snapshotRows(Set<Instant> instants, int width) {
    List<Row> rows = new ArrayList<>();
    for (Instant instant : instants) {
      @Nullable Object[] cells = new Object[width];
      cells[shape.timePlace()] = shape.scale().packed(instant);
      rows.add(UpdateTask.withFlags(cells, shape, Kind.SNAPSHOT, null, /* removed= */ false));
    }
    return rows;
  }

  /** A row is known by its kind, key and start. */
  private void merge(Dataset<Row> changes, Column touched) {
    Column same = touched.and(matches(Kind.COLUMN)).and(matches(Shape.FROM));
    for (StructField key : shape.keys()) {
      same = same.and(matches(key.name()));
    }
    Map<String, Column> cells = new LinkedHashMap<>();
    for (String column : changes.drop(REMOVED).columns()) {
      cells.put(Columns.quoted(column), Columns.named(inSource(column)));
    }
    scala.collection.immutable.Map<String, Column> assignments =
        scala.collection.immutable.Map.from(CollectionConverters.asScala(cells));
    changes
        .toDF(Arrays.stream(changes.columns()).map(TableUpdate::inSource).toArray(String[]::new))
        .mergeInto(name, same)
        .whenMatched(col(inSource(REMOVED)))
        .delete()
        .whenMatched()
        .update(assignments)
        .whenNotMatched()
        .insert(assignments)
        .merge();
  }

  private static Column matches(String column) {
    return Columns.named(column).equalTo(Columns.named(inSource(column)));
  }

  /** A name that the table cannot have, so that no column of the MERGE needs a qualifier. */
  private static String inSource(String column) {
    return "varve_source_" + column;
  }
}
