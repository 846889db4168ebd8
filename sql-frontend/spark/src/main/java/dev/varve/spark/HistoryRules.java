package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * How rows become a history: the clauses of {@code APPLY CHANGES}, for Datasets.
 *
 * <pre>{@code
 * HistoryRules rules =
 *     HistoryRules.keys("id").sequenceBy("seen", "lsn").deleteWhen(col("gone")).track("tier");
 * Dataset<Row> versions = rules.applyChanges(changes);
 * }</pre>
 *
 * <p>Rules are immutable, and each setting may be given once. A column's name is never read as an
 * expression. Faults in the rows fail the Spark job that computes the result: the cause is a {@link
 * dev.varve.engine.ConflictException} for a tie, and an {@link IllegalArgumentException} for a NULL
 * key or time.
 */
public final class HistoryRules {
  private final List<String> keys;
  private @Nullable List<String> sequence;
  private @Nullable Column deletion;
  private @Nullable Selection columns;
  private @Nullable Selection tracked;
  private @Nullable Selection inheriting;
  private boolean keepsRepeats;

  private HistoryRules(List<String> keys) {
    this.keys = keys;
  }

  /** Rules for rows that these columns identify. */
  public static HistoryRules keys(String... columns) {
    checkArgument(columns.length > 0, "A history needs a key");
    return new HistoryRules(List.of(columns));
  }

  /**
   * Names the column of a row's time, which is a date, a timestamp or a whole number. Of a key's
   * changes at one time, the highest tie-breaks win, from left to right, and NULL ranks lowest.
   */
  public HistoryRules sequenceBy(String time, String... tieBreaks) {
    checkState(sequence == null, "The sequence was already set");
    return with(rules -> rules.sequence = List.copyOf(Lists.asList(time, tieBreaks)));
  }

  /** Makes a deletion of each row for which the condition is true. */
  public HistoryRules deleteWhen(Column condition) {
    checkState(deletion == null, "When to delete was already set");
    return with(rules -> rules.deletion = requireNonNull(condition, "condition"));
  }

  /** Keeps only the keys and these columns. The default is all but those of the sequence. */
  public HistoryRules columns(String... names) {
    return storing(Selection.of(names));
  }

  /** Keeps every column but these, as {@code COLUMNS * EXCEPT} does. */
  public HistoryRules columnsExcept(String... names) {
    return storing(Selection.allBut(names));
  }

  /** Starts a version only when one of these changes. The others show their latest values. */
  public HistoryRules track(String... names) {
    return tracking(Selection.of(names));
  }

  /** Starts a version when any column but these changes. */
  public HistoryRules trackExcept(String... names) {
    return tracking(Selection.allBut(names));
  }

  /** Starts a version at every change, even one that repeats the value. */
  public HistoryRules keepRepeats() {
    checkState(tracked == null && !keepsRepeats, "What starts a version was already set");
    return with(rules -> rules.keepsRepeats = true);
  }

  /** Lets a NULL take the value just before it in time, but not across a deletion. */
  public HistoryRules ignoreNullUpdates() {
    return ignoreNullUpdatesExcept();
  }

  /** Like {@link #ignoreNullUpdates}, in these columns only. */
  public HistoryRules ignoreNullUpdatesOn(String... names) {
    return inheriting(Selection.of(names));
  }

  /** Like {@link #ignoreNullUpdates}, in all columns but these. */
  public HistoryRules ignoreNullUpdatesExcept(String... names) {
    return inheriting(Selection.allBut(names));
  }

  /**
   * The type 2 history of changes that may come in any order. It has the kept columns, and then
   * {@code valid_from} and {@code valid_to}, which is NULL in a version that has not ended.
   */
  public Dataset<Row> applyChanges(Dataset<?> changes) {
    return Feed.ofChanges(this, changes.toDF()).versions();
  }

  /** The type 1 dimension: the latest values of each key that still exists. */
  public Dataset<Row> latest(Dataset<?> changes) {
    return latestOf(applyChanges(changes));
  }

  /**
   * The type 2 history of full snapshots. The rows with one time are all that existed then, and any
   * other key counts as deleted. This reads the rows at once, to find the times.
   */
  public Dataset<Row> applySnapshots(Dataset<?> rows) {
    return applySnapshots(rows, timesOf(rows));
  }

  /**
   * Like {@link #applySnapshots(Dataset)}, where a snapshot may be empty.
   *
   * @param times one column, with the time of every snapshot
   */
  public Dataset<Row> applySnapshots(Dataset<?> rows, Dataset<?> times) {
    return Feed.ofSnapshots(this, rows.toDF(), times.toDF()).versions();
  }

  static Dataset<Row> latestOf(Dataset<Row> versions) {
    return versions.where(Columns.named(Shape.TO).isNull()).drop(Shape.FROM, Shape.TO);
  }

  Dataset<Row> timesOf(Dataset<?> rows) {
    return rows.select(Columns.named(shape(rows.schema()).time().name()));
  }

  /** True for a deletion and false otherwise, never NULL. */
  Column isDeletion() {
    return deletion == null ? lit(false) : when(deletion, true).otherwise(false);
  }

  Shape shape(StructType schema) {
    checkState(sequence != null, "Name the column of the time with sequenceBy");
    List<String> order = requireNonNull(sequence);
    List<StructField> keyFields = Columns.findKeys(schema, keys);
    StructField time = Columns.find(schema, order.get(0));
    checkArgument(!keyFields.contains(time), "The time %s cannot be a key", time.name());
    List<StructField> all = List.of(schema.fields());
    List<StructField> kept =
        requireNonNullElse(columns, new Selection(true, order)).among(all, schema);
    List<StructField> shown =
        all.stream().filter(field -> keyFields.contains(field) || kept.contains(field)).toList();
    for (StructField field : shown) {
      checkArgument(
          !field.name().equalsIgnoreCase(Shape.FROM) && !field.name().equalsIgnoreCase(Shape.TO),
          "The result adds valid_from and valid_to, so leave out or rename the column %s",
          field.name());
    }
    List<StructField> values = shown.stream().filter(field -> !keyFields.contains(field)).toList();
    StructType result = new StructType(shown.toArray(StructField[]::new));
    return new Shape(
        shown,
        keyFields,
        values,
        time,
        Columns.find(schema, order.subList(1, order.size())),
        requireNonNullElse(tracked, Selection.allBut()).among(values, result),
        requireNonNullElse(inheriting, Selection.of()).among(values, result),
        keepsRepeats);
  }

  private HistoryRules storing(Selection selection) {
    checkState(columns == null, "The columns to keep were already set");
    return with(rules -> rules.columns = selection);
  }

  private HistoryRules tracking(Selection selection) {
    checkState(tracked == null && !keepsRepeats, "What starts a version was already set");
    return with(rules -> rules.tracked = selection);
  }

  private HistoryRules inheriting(Selection selection) {
    checkState(inheriting == null, "Where to ignore NULL updates was already set");
    return with(rules -> rules.inheriting = selection);
  }

  private HistoryRules with(Consumer<HistoryRules> change) {
    HistoryRules copy = new HistoryRules(keys);
    copy.sequence = sequence;
    copy.deletion = deletion;
    copy.columns = columns;
    copy.tracked = tracked;
    copy.inheriting = inheriting;
    copy.keepsRepeats = keepsRepeats;
    change.accept(copy);
    return copy;
  }
}
