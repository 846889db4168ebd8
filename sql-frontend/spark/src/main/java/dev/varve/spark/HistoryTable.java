package dev.varve.spark;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A history that is kept in a Delta Lake table, and grows batch by batch.
 *
 * <pre>{@code
 * HistoryTable customers = HistoryTable.named(spark, "dw.customer_history", rules);
 * customers.applyChanges(batch);
 * customers.versions().show();
 * }</pre>
 *
 * <p>Any order, batching or replay of the same conflict-free rows gives the same versions. One
 * table holds the versions and the observations behind them, so a batch is one commit: it takes
 * effect whole or not at all. The first batch creates the table, and fixes its columns and rules.
 */
public final class HistoryTable {
  private final SparkSession spark;
  private final String name;
  private final HistoryRules rules;

  private HistoryTable(SparkSession spark, String name, HistoryRules rules) {
    this.spark = spark;
    this.name = name;
    this.rules = rules;
  }

  /** The table of this name in the catalog, such as {@code dw.customer_history}. */
  public static HistoryTable named(SparkSession spark, String name, HistoryRules rules) {
    return new HistoryTable(spark, name, rules);
  }

  /** The table in this folder. */
  public static HistoryTable at(SparkSession spark, String folder, HistoryRules rules)
      throws IOException {
    Path path = new Path(folder);
    Configuration hadoop = spark.sessionState().newHadoopConf();
    String whole = path.getFileSystem(hadoop).makeQualified(path).toString();
    return named(spark, "delta." + Columns.quoted(whole), rules);
  }

  /** Adds changes. Only the keys that they touch are replayed, and only what differs is written. */
  public void applyChanges(Dataset<?> changes) {
    new TableUpdate(name, Feed.ofChanges(rules, changes.toDF())).run();
  }

  /** Adds full snapshots, which touch every key. See {@link HistoryRules#applySnapshots}. */
  public void applySnapshots(Dataset<?> rows) {
    applySnapshots(rows, rules.timesOf(rows));
  }

  /**
   * Adds full snapshots, of which some may be empty.
   *
   * @param times one column, with the time of every snapshot
   */
  public void applySnapshots(Dataset<?> rows, Dataset<?> times) {
    new TableUpdate(name, Feed.ofSnapshots(rules, rows.toDF(), times.toDF())).run();
  }

  /** The type 2 dimension. */
  public Dataset<Row> versions() {
    Dataset<Row> table = spark.table(name);
    TableFormat.readHeader(table, name);
    return Kind.VERSION
        .rowsOf(table)
        .drop(
            Arrays.stream(table.columns()).filter(TableFormat::isReserved).toArray(String[]::new));
  }

  /** The type 1 dimension. */
  public Dataset<Row> latest() {
    return HistoryRules.latestOf(versions());
  }
}
