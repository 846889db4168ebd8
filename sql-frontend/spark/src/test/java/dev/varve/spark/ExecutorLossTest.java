package dev.varve.spark;

import static dev.varve.spark.Feeds.RULES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.engine.History;
import dev.varve.spark.Feeds.Change;
import dev.varve.spark.Feeds.Value;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExecutorLossTest {
  /** Ends the first process that gets here, in the middle of its versions. */
  private record DieOnce(String marker) implements MapPartitionsFunction<Row, Row> {
    @Override
    public Iterator<Row> call(Iterator<Row> versions) throws Exception {
      if (versions.hasNext() && new File(marker).createNewFile()) {
        Runtime.getRuntime().halt(1);
      }
      return versions;
    }
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void theHistoryIsWholeAfterAnExecutorDiesWithItsShuffleFiles(@TempDir Path folder)
      throws Exception {
    List<Change> changes = Feeds.changes(1, 5_000, /* ties= */ true);
    History<Integer, Value> expected = History.create();
    Feeds.apply(expected, changes);
    LocalSpark.stop();
    SparkSession spark =
        LocalSpark.builder()
            .master(ProcessCluster.MASTER)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.shuffle.readHostLocalDisk", false)
            .config("spark.shuffle.io.maxRetries", 0)
            .getOrCreate();
    CountDownLatch joined = new CountDownLatch(2);
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onExecutorAdded(SparkListenerExecutorAdded event) {
                joined.countDown();
              }
            });
    List<Process> executors = new ArrayList<>();
    try {
      for (int id = 1; id <= 2; id++) {
        Path own = Files.createDirectory(folder.resolve("executor" + id));
        executors.add(ProcessCluster.startExecutor(spark.sparkContext(), id, own));
      }
      joined.await();
      Dataset<Row> versions = RULES.applyChanges(Feeds.frame(spark, changes));

      Dataset<Row> interrupted =
          versions.mapPartitions(
              new DieOnce(folder.resolve("died").toString()), versions.encoder());

      assertThat(Feeds.lines(interrupted)).isEqualTo(Feeds.versions(expected));
      assertThat(executors).filteredOn(Process::isAlive).hasSize(1);
    } finally {
      spark.stop();
      for (Process executor : executors) {
        executor.destroyForcibly().waitFor();
      }
    }
  }
}
