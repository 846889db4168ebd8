package dev.varve.spark;

import static org.apache.spark.sql.functions.col;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times {@link HistoryRules} beside plain Spark SQL, from Parquet to Parquet, and checks that they
 * agree. The arguments are a scratch folder and then sizes as {@code CHANGES/KEYS}. The manual's
 * page on Spark has the command.
 */
final class LeadRace {
  private static final HistoryRules RULES =
      HistoryRules.keys("id").sequenceBy("at").deleteWhen(col("gone")).columns("tier", "city");

  /** It drops repeats and honours deletions, but finds no conflicts. */
  private static final String LEAD =
      """
      SELECT id, tier, city, valid_from, valid_to FROM (
        SELECT *, at AS valid_from, LEAD(at) OVER (PARTITION BY id ORDER BY at) AS valid_to FROM (
          SELECT *, LAG(gone, 1, true) OVER w AS was_gone, LAG(tier) OVER w AS old_tier,
            LAG(city) OVER w AS old_city
          FROM changes WINDOW w AS (PARTITION BY id ORDER BY at))
        WHERE gone OR was_gone OR NOT (tier <=> old_tier AND city <=> old_city))
      WHERE NOT gone
      """;

  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private LeadRace() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().master("local[2]").getOrCreate();
    for (int i = 1; i < arguments.length; i++) {
      String[] size = arguments[i].split("/", -1);
      race(spark, Path.of(arguments[0]), Long.parseLong(size[0]), Long.parseLong(size[1]));
    }
    spark.stop();
  }

  private static void race(SparkSession spark, Path folder, long count, long keys) {
    String input = folder.resolve("changes").toString();
    spark
        .range(0, count, 1, 8)
        // The multiplier is a prime, so this shuffles the changes and gives each its own second.
        .selectExpr("id * 2147483647 % " + count + " AS n")
        .selectExpr(
            "pmod(xxhash64(n), " + keys + ") AS id",
            "concat('tier ', pmod(hash(n, 1), 3)) AS tier",
            "pmod(hash(n, 2), 2) AS city",
            "timestamp_seconds(1700000000 + n) AS at",
            "pmod(hash(n, 3), 20) = 0 AS gone")
        .write()
        .mode("overwrite")
        .parquet(input);
    Dataset<Row> changes = spark.read().parquet(input);
    changes.createOrReplaceTempView("changes");
    System.out.printf(Locale.ROOT, "%,d changes of %,d keys%n", count, keys);
    Row varve = time("Varve", RULES.applyChanges(changes), folder);
    Row lead = time("LEAD", spark.sql(LEAD), folder);
    if (!varve.equals(lead)) {
      throw new AssertionError("The results differ: " + varve + " and " + lead);
    }
  }

  /** Gives the count and a checksum of the versions. */
  private static Row time(String name, Dataset<Row> versions, Path folder) {
    String output = folder.resolve("versions").toString();
    long start = System.nanoTime();
    long cpu = SYSTEM.getProcessCpuTime();
    versions.write().mode("overwrite").parquet(output);
    System.out.printf(
        Locale.ROOT,
        "  %-5s %6.1f s, %6.1f CPU s, at load %.1f%n",
        name,
        (System.nanoTime() - start) / 1e9,
        (SYSTEM.getProcessCpuTime() - cpu) / 1e9,
        SYSTEM.getSystemLoadAverage());
    return versions
        .sparkSession()
        .read()
        .parquet(output)
        .selectExpr("count(*)", "bit_xor(xxhash64(*))")
        .head();
  }
}
