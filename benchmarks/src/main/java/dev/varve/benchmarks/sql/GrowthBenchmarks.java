package dev.varve.benchmarks.sql;

import static dev.varve.benchmarks.sql.Product.VARVE;
import static java.util.Objects.requireNonNull;

import dev.varve.benchmarks.harness.Meter;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Operations whose cost must not grow with a key's versions: {@code benchmarks/run deep key}. The
 * contenders are Varve at two depths.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@State(Scope.Benchmark)
public class GrowthBenchmarks {
  private static final String RATE_AS_OF =
      "SELECT rate FROM rates FOR term AS OF TIMESTAMP '2020-01-01 00:00:07.7' WHERE currency = 1";

  /** How many versions the one key has. */
  public enum Depth {
    DEPTH_1K(1_000),
    DEPTH_100K(100_000);

    private final int versions;

    Depth(int versions) {
      this.versions = versions;
    }
  }

  @Param public Depth contender = Depth.DEPTH_1K;

  private @Nullable BenchmarkDatabase database;

  /** Rate {@code n} starts at second {@code n}. Rate 0 is in the middle at either depth. */
  @Setup(Level.Trial)
  public void load() throws SQLException {
    database = new BenchmarkDatabase(VARVE);
    database.run(
        "CREATE TABLE quotes AS SELECT 1 AS currency, n AS rate, %s AS seen_at FROM %s"
            .formatted(
                VARVE.timestamp("n"), VARVE.numbers(-contender.versions / 2, contender.versions)),
        """
        CREATE TABLE rates (currency INT, rate INT, starts_at TIMESTAMP, ends_at TIMESTAMP,
          PERIOD FOR term (starts_at, ends_at), PRIMARY KEY (currency, term WITHOUT OVERLAPS))
        """,
        "APPLY CHANGES INTO rates FROM quotes KEYS (currency) SEQUENCE BY seen_at");
  }

  @Benchmark
  public void asOf() throws SQLException {
    Meter.answer(Meter.repeat(1, () -> database().digest(RATE_AS_OF)));
  }

  /** An operation is one row's search for a partner. On average half of the rows are one. */
  @Benchmark
  public void semiJoin() throws SQLException {
    String query =
        """
        SELECT COUNT(*) - %s FROM quotes q WHERE EXISTS (
          SELECT 1 FROM quotes later WHERE later.currency = q.currency AND later.seen_at > q.seen_at)
        """
            .formatted(contender.versions);
    Meter.answer(Meter.repeat(contender.versions, () -> database().digest(query)));
  }

  /** A fork, with a first write to both a plain table and a history. */
  @Benchmark
  public void fork() throws SQLException {
    Meter.answer(
        Meter.repeat(
            1,
            () -> {
              try (BenchmarkDatabase fork = database().fork()) {
                fork.run(
                    "INSERT INTO quotes VALUES (1, 42, '2020-01-01 00:00:07.5')",
                    """
                    APPLY CHANGES INTO rates
                    FROM (SELECT 1 AS currency, 42 AS rate) KEYS (currency)
                    SEQUENCE BY TIMESTAMP '2020-01-01 00:00:07.5'
                    """);
                return fork.digest(RATE_AS_OF);
              }
            }));
  }

  private BenchmarkDatabase database() {
    return requireNonNull(database);
  }
}
