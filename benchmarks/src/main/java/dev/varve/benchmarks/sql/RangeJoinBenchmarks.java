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
 * As many point-in-time lookups as versions, all on one key: {@code benchmarks/run range join}. An
 * operation is one lookup, so a join that went quadratic would cost more at the larger size.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseG1GC"})
@State(Scope.Benchmark)
public class RangeJoinBenchmarks {
  /** A product and its spelling of the join. */
  public enum Spelling {
    BETWEEN(
        Product.VARVE,
        "JOIN rates r ON r.currency = p.currency AND p.paid_at BETWEEN r.starts_at AND r.last_at"),
    COALESCE(
        Product.VARVE,
        "JOIN rates r ON r.currency = p.currency AND p.paid_at >= r.starts_at"
            + " AND p.paid_at < COALESCE(r.ends_at, TIMESTAMP '9999-01-01 00:00:00')"),
    ASOF(
        Product.VARVE,
        "ASOF JOIN rates r MATCH_CONDITION (p.paid_at >= r.starts_at) ON r.currency = p.currency"),
    DUCKDB_ASOF(
        Product.DUCKDB,
        "ASOF JOIN rates r ON r.currency = p.currency AND p.paid_at >= r.starts_at");

    private final Product product;
    private final String join;

    Spelling(Product product, String join) {
      this.product = product;
      this.join = join;
    }
  }

  @Param public Spelling contender = Spelling.BETWEEN;

  @Param("1000000")
  public int versions;

  private @Nullable BenchmarkDatabase database;

  /** A rate holds for a minute, and the last has no end. Neither table is in order of time. */
  @Setup(Level.Trial)
  public void load() throws SQLException {
    Product product = contender.product;
    String numbers = product.numbers(0, versions);
    database = new BenchmarkDatabase(product);
    database.run(
        """
        CREATE TABLE rates AS
        SELECT 1 AS currency, m AS rate, %s AS starts_at, %s AS last_at,
               CASE WHEN m < %s THEN %s END AS ends_at
        FROM (SELECT MOD(n * 7919, %s) AS m FROM %s) minutes
        """
            .formatted(
                product.timestamp("60 * m"),
                product.timestamp("60 * m + 59"),
                versions - 1,
                product.timestamp("60 * m + 60"),
                versions,
                numbers),
        "CREATE TABLE payments AS SELECT 1 AS currency, %s AS paid_at FROM %s"
            .formatted(product.timestamp("MOD(n * 15485863, " + 60L * versions + ")"), numbers));
  }

  @Benchmark
  public void join() throws SQLException {
    String query = "SELECT COUNT(*), SUM(r.rate) FROM payments p " + contender.join;
    Meter.answer(Meter.repeat(versions, () -> requireNonNull(database).digest(query)));
  }
}
