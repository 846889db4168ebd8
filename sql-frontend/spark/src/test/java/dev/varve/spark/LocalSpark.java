package dev.varve.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.package$;
import org.apache.spark.sql.SparkSession;

/** The one session that the tests share, since starting one takes seconds. */
public final class LocalSpark {
  private static SparkSession shared;

  private LocalSpark() {}

  public static synchronized SparkSession session() {
    if (shared == null) {
      SparkSession.Builder builder = builder().master("local[2]");
      if (package$.MODULE$.SPARK_VERSION_SHORT().startsWith("4.2.")) {
        builder
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", 1);
      }
      shared = builder.getOrCreate();
    }
    return shared;
  }

  /** Makes way for a session of another kind: a JVM has one at a time. */
  static synchronized void stop() {
    if (shared != null) {
      shared.stop();
      shared = null;
    }
  }

  static SparkSession.Builder builder() {
    try {
      Path warehouse = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "warehouse");
      return SparkSession.builder()
          .config("spark.sql.warehouse.dir", warehouse.toString())
          .config("spark.sql.shuffle.partitions", 3)
          // It has summer time, so a result that depends on the zone shows.
          .config("spark.sql.session.timeZone", "America/New_York");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
