package dev.varve.spark;

import static dev.varve.spark.Feeds.RULES;
import static dev.varve.spark.Feeds.frame;
import static dev.varve.spark.Feeds.lines;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.varve.engine.History;
import dev.varve.spark.Feeds.Change;
import dev.varve.spark.Feeds.Value;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTableTest {
  private static final HistoryRules PLAIN = HistoryRules.keys("id").sequenceBy("at");

  private final SparkSession spark = LocalSpark.session();

  @TempDir Path folder;

  @Test
  void changesAndSnapshotsInAnyBatchesEqualOneJvm() {
    HistoryTable table = HistoryTable.named(spark, "mixed", RULES.track("tier"));
    History<Integer, Value> expected = History.<Value>builder().track(Value::tier).build();
    List<Change> changes = Feeds.changes(1, 300, /* ties= */ true);
    List<List<Change>> batches = Lists.partition(changes, changes.size() / 2 + 1);
    List<Long> times = List.of(5L, 11L, 3_001L);
    List<Change> snapshots = Feeds.snapshots(2, 200, times.subList(0, 2));

    table.applyChanges(frame(spark, batches.get(0)));
    table.applySnapshots(frame(spark, snapshots), spark.createDataset(times, Encoders.LONG()));
    table.applyChanges(frame(spark, batches.get(1)));

    Feeds.apply(expected, changes);
    Feeds.applySnapshots(expected, snapshots, times);
    assertThat(lines(table.versions())).isEqualTo(Feeds.versions(expected));
    assertThat(table.latest().count()).isEqualTo(expected.latestValues().size());
  }

  @Test
  void aStreamThatDiesAfterACommitAndIsRestartedDoublesNothing() throws Exception {
    HistoryTable table =
        HistoryTable.at(spark, folder.resolve("history").toString(), RULES.ignoreNullUpdates());
    List<Change> changes = Feeds.changes(3, 100, /* ties= */ true);
    Dataset<Row> feed = frame(spark, changes);
    String inbox = folder.resolve("inbox").toString();
    feed.repartition(2).write().parquet(inbox);
    AtomicBoolean died = new AtomicBoolean();
    VoidFunction2<Dataset<Row>, Long> sink =
        (batch, number) -> {
          table.applyChanges(batch);
          if (number == 1 && !died.getAndSet(true)) {
            throw new IOException("The driver died");
          }
        };
    DataStreamWriter<Row> stream =
        spark
            .readStream()
            .schema(feed.schema())
            .option("maxFilesPerTrigger", 1)
            .parquet(inbox)
            .writeStream()
            .option("checkpointLocation", folder.resolve("checkpoint").toString())
            .trigger(Trigger.AvailableNow())
            .foreachBatch(sink);

    assertThatThrownBy(() -> stream.start().awaitTermination())
        .hasRootCauseMessage("The driver died");
    stream.start().awaitTermination();

    History<Integer, Value> expected =
        History.<Value>builder().fillPartialUpdates((was, is) -> is.filledFrom(was)).build();
    Feeds.apply(expected, changes);
    assertThat(lines(table.versions())).isEqualTo(Feeds.versions(expected));
  }

  @Test
  void aRunThatDiesBeforeItsCommitIsRepeatedAndWritesOnlyWhatDiffers() throws IOException {
    Path place = folder.resolve("it's `a` table");
    HistoryTable table =
        HistoryTable.at(spark, place.toString(), HistoryRules.keys("i.d`").sequenceBy("at"));
    table.applyChanges(awkward("('k', 'a', 1), ('k', 'a', 20), ('other', 'a', 1)"));
    Dataset<Row> late = awkward("('k', 'b', 10)");

    // Without its entry in the log, this run has written its files and died.
    table.applyChanges(late);
    try (DirectoryStream<Path> entry =
        Files.newDirectoryStream(place.resolve("_delta_log"), "*02.*")) {
      for (Path file : entry) {
        Files.delete(file);
      }
    }
    DeltaLog.clearCache();
    assertThat(lines(table.versions())).containsExactly("k|a|1|null", "other|a|1|null");
    table.applyChanges(late);

    assertThat(lines(table.versions()))
        .containsExactly("k|a|1|10", "k|a|20|null", "k|b|10|20", "other|a|1|null");
    Map<String, String> metrics =
        DeltaTable.forPath(spark, place.toString())
            .history(1)
            .select("operationMetrics")
            .head()
            .getJavaMap(0);
    assertThat(metrics)
        .containsEntry("numTargetRowsUpdated", "1")
        .containsEntry("numTargetRowsInserted", "3")
        .containsEntry("numTargetRowsCopied", "0");
  }

  @Test
  void whatDoesNotFitTheTableIsRefusedAndChangesNothing() {
    Dataset<Row> first = spark.sql("SELECT 1 AS id, 'a' AS v, DATE '2026-03-01' AS at");
    HistoryTable table = HistoryTable.named(spark, "strict", PLAIN);
    table.applyChanges(first);

    assertThatThrownBy(() -> table.applyChanges(first.withColumn("v", lit("b"))))
        .hasStackTraceContaining(
            "the value (v = 'b') conflicts with the value (v = 'a') from earlier");
    assertThatThrownBy(() -> table.applyChanges(first.withColumn("id", col("id").cast("long"))))
        .hasMessageContaining("Only it has [id int], and only the batch has [id bigint]");
    assertThatThrownBy(() -> HistoryTable.named(spark, "strict", PLAIN.track()).applyChanges(first))
        .hasMessageContaining("was made with the rules [keys (`id`) track (`v`)");
    table.applyChanges(first.limit(0));
    assertThat(lines(table.versions())).containsExactly("1|a|2026-03-01|null");

    spark.table("strict").withColumn("varve_format", lit(2)).createOrReplaceTempView("newer");
    assertThatThrownBy(HistoryTable.named(spark, "newer", PLAIN)::versions)
        .hasMessage("newer has format 2, but this release of Varve reads only format 1");
    first.createOrReplaceTempView("other");
    assertThatThrownBy(() -> HistoryTable.named(spark, "other", PLAIN).applyChanges(first))
        .hasMessageStartingWith("other is not a history table");
  }

  private Dataset<Row> awkward(String rows) {
    return spark.sql("VALUES " + rows).toDF("i.d`", "v, (x); --", "at");
  }
}
