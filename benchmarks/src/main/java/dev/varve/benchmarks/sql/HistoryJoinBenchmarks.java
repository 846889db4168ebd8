package dev.varve.benchmarks.sql;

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
 * A point-in-time join on a dimension as users have them, with a text key and ten columns: {@code
 * benchmarks/run history join}. Varve keeps it as a history table. An operation is one lookup.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseG1GC"})
@State(Scope.Benchmark)
public class HistoryJoinBenchmarks {
  @Param({"VARVE", "DUCKDB"})
  public Product contender = Product.VARVE;

  @Param("1000000")
  public int versions;

  /** Few lookups search the timelines, and many are joined with a scan. */
  @Param({"10000", "1000000"})
  public int lookups;

  private @Nullable BenchmarkDatabase database;

  /** Version {@code n} starts at second {@code n}, and lasts until its customer's next. */
  @Setup(Level.Trial)
  public void load() throws SQLException {
    int keys = versions / 10;
    String history =
        ", PERIOD FOR validity (valid_from, valid_to), PRIMARY KEY (id, validity WITHOUT OVERLAPS)";
    database = new BenchmarkDatabase(contender);
    database.run(
        """
        CREATE TABLE customers (
          id VARCHAR, name VARCHAR, city VARCHAR, tier VARCHAR, region INT, score INT, credit INT,
          valid_from TIMESTAMP, valid_to TIMESTAMP, active BOOLEAN%s)
        """
            .formatted(contender == Product.VARVE ? history : ""),
        """
        INSERT INTO customers
        SELECT 'C-' || MOD(n, %1$s), 'name ' || MOD(n, %1$s), 'city ' || MOD(n, 997),
               'tier ' || MOD(n, 7), MOD(n, 31), MOD(n, 101), n, %2$s,
               CASE WHEN n < %3$s THEN %4$s END, MOD(n, 3) > 0
        FROM %5$s
        """
            .formatted(
                keys,
                contender.timestamp("n"),
                versions - keys,
                contender.timestamp("n + " + keys),
                contender.numbers(0, versions)),
        "CREATE TABLE orders AS SELECT 'C-' || MOD(n * 7919, %s) AS id, %s AS placed_at FROM %s"
            .formatted(
                keys,
                contender.timestamp("MOD(n * 15485863, " + versions + ")"),
                contender.numbers(0, lookups)));
  }

  @Benchmark
  public void join() throws SQLException {
    String query =
        """
        SELECT COUNT(DISTINCT c.city), SUM(c.credit) FROM orders o JOIN customers c ON c.id = o.id
          AND c.valid_from <= o.placed_at AND (o.placed_at < c.valid_to OR c.valid_to IS NULL)
        """;
    Meter.answer(Meter.repeat(lookups, () -> requireNonNull(database).digest(query)));
  }
}
