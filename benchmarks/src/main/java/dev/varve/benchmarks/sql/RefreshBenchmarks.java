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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One refresh of a dynamic table that merges a hundred CHANGES: {@code benchmarks/run refresh}. The
 * contenders are Varve at different sizes, with the changes spread over all the stored rows.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 1000)
@Measurement(iterations = 200)
@Fork(
    value = 1,
    jvmArgs = {"-Xms4g", "-Xmx4g", "-XX:+UseG1GC"})
@State(Scope.Benchmark)
public class RefreshBenchmarks {
  private static final int CHANGES = 100;

  /** How many accounts ever change: all those of the smallest size. */
  private static final int ACTIVE = 10_000;

  /** How many rows the source and the dynamic table each start with. */
  public enum Stored {
    ROWS_10K(ACTIVE),
    ROWS_500K(500_000),
    ROWS_10M(10_000_000);

    private final int rows;

    Stored(int rows) {
      this.rows = rows;
    }
  }

  @Param public Stored contender = Stored.ROWS_10K;

  private @Nullable BenchmarkDatabase database;
  private long posted;

  @Setup(Level.Trial)
  public void load() throws SQLException {
    database = new BenchmarkDatabase(Product.VARVE);
    database.run(
        "CREATE TABLE postings AS SELECT n AS account, 1::INT AS amount FROM "
            + Product.VARVE.numbers(0, contender.rows),
        """
        CREATE DYNAMIC TABLE balances (account INT, balance INT) SCHEDULER = DISABLE
        REFRESH USING (
          MERGE INTO SELF b
          USING (SELECT account, SUM(amount) AS amount
                 FROM postings CHANGES(INFORMATION => APPEND_ONLY) GROUP BY account) p
          ON b.account = p.account
          WHEN MATCHED THEN UPDATE SET balance = b.balance + p.amount
          WHEN NOT MATCHED THEN INSERT VALUES (p.account, p.amount))
        """);
  }

  @Setup(Level.Iteration)
  public void post() throws SQLException {
    posted += CHANGES;
    database().run("INSERT INTO postings " + latestPostings());
  }

  @Benchmark
  public void refresh() throws SQLException {
    Meter.time(() -> database().run("ALTER DYNAMIC TABLE balances REFRESH"));
  }

  @TearDown(Level.Iteration)
  public void answer() throws SQLException {
    String query = "SELECT SUM(b.balance) FROM (%s) p JOIN balances b ON b.account = p.account";
    Meter.answer(database().digest(query.formatted(latestPostings())));
  }

  private String latestPostings() {
    return "SELECT MOD(n * 7919, %s) * %s AS account, MOD(n, 9) AS amount FROM %s"
        .formatted(ACTIVE, contender.rows / ACTIVE, Product.VARVE.numbers(posted, CHANGES));
  }

  private BenchmarkDatabase database() {
    return requireNonNull(database);
  }
}
