package dev.varve.benchmarks.sql;

import static dev.varve.benchmarks.harness.Metric.CPU;
import static dev.varve.benchmarks.harness.Metric.ELAPSED;
import static dev.varve.benchmarks.sql.GrowthBenchmarks.Depth.DEPTH_100K;
import static dev.varve.benchmarks.sql.GrowthBenchmarks.Depth.DEPTH_1K;
import static dev.varve.benchmarks.sql.Product.DUCKDB;
import static dev.varve.benchmarks.sql.Product.H2;
import static dev.varve.benchmarks.sql.Product.VARVE;
import static dev.varve.benchmarks.sql.RangeJoinBenchmarks.Spelling.ASOF;
import static dev.varve.benchmarks.sql.RangeJoinBenchmarks.Spelling.BETWEEN;
import static dev.varve.benchmarks.sql.RangeJoinBenchmarks.Spelling.COALESCE;
import static dev.varve.benchmarks.sql.RangeJoinBenchmarks.Spelling.DUCKDB_ASOF;
import static dev.varve.benchmarks.sql.RefreshBenchmarks.Stored.ROWS_10K;
import static dev.varve.benchmarks.sql.RefreshBenchmarks.Stored.ROWS_10M;
import static dev.varve.benchmarks.sql.RefreshBenchmarks.Stored.ROWS_500K;

import dev.varve.benchmarks.harness.Matchup;
import dev.varve.benchmarks.harness.Metric;
import dev.varve.benchmarks.harness.Suite;
import dev.varve.benchmarks.harness.Workload;
import dev.varve.benchmarks.sql.RangeJoinBenchmarks.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The comparisons of SQL. A goal against the faster peer is a goal against both. */
public final class SqlSuite implements Suite {
  private static final int MILLION = 1_000_000;
  private static final int GUARD_ROWS = 100_000;

  private static final Workload TRIAL = new Workload(PipelineBenchmarks.class, "trial", Map.of());
  private static final Workload NEW_LITERAL = pipeline("newLiteral", 30);
  private static final Workload NEW_SHAPE = pipeline("newShape", 30);
  private static final Workload REFRESH =
      new Workload(RefreshBenchmarks.class, "refresh", Map.of());
  private static final Workload START = new Workload(StartupBenchmarks.class, "start", Map.of());

  @Override
  public List<Matchup> full() {
    List<Matchup> all = new ArrayList<>();
    all.addAll(againstBoth("trial", TRIAL, 3));
    all.addAll(againstBoth("delta", pipeline("smallBatch", MILLION), 10));
    all.addAll(againstBoth("late", late(MILLION, 10_000), 10));
    all.addAll(againstBoth("rebuild", pipeline("rebuild", MILLION).slowOn(H2), 0.5));
    all.addAll(againstBoth("lookup", pipeline("lookup", MILLION).slowOn(H2), 0.5));
    for (Spelling spelling : List.of(BETWEEN, COALESCE, ASOF)) {
      for (int versions : List.of(MILLION / 10, MILLION)) {
        String name = "sql: range join, " + spelling + ", depth " + versions;
        all.add(Matchup.of(name, rangeJoin(versions), ELAPSED, spelling, DUCKDB_ASOF));
      }
    }
    for (int lookups : List.of(10_000, MILLION)) {
      Workload join = historyJoin(MILLION, lookups);
      all.add(
          Matchup.of("sql: history join, " + lookups + " lookups", join, ELAPSED, VARVE, DUCKDB));
    }
    all.add(
        Matchup.of("sql: refresh at 10 million rows", REFRESH, ELAPSED, ROWS_10M, ROWS_10K)
            .atLeastTimes(0.5));
    all.add(deepKey("AS OF", "asOf", ELAPSED).atLeastTimes(0.5));
    all.add(deepKey("semi join", "semiJoin", ELAPSED).atLeastTimes(0.5));
    all.add(deepKey("fork", "fork", ELAPSED).atLeastTimes(0.5));
    all.add(Matchup.of("sql: new literal", NEW_LITERAL, ELAPSED, VARVE, H2).atLeastTimes(0.5));
    all.add(Matchup.of("sql: new shape", NEW_SHAPE, ELAPSED, VARVE, H2).atLeastTimes(0.5));
    all.add(Matchup.of("sql: start-up", START, ELAPSED, VARVE, DUCKDB).atLeastTimes(1));
    all.add(Matchup.of("sql: start-up", START, ELAPSED, VARVE, H2));
    return all;
  }

  /**
   * The ratios catch a lost plan cache, index or search, each of which costs many times. A busy
   * machine hardly sways allocation, so those limits are closer: at most twice the usual bytes.
   */
  @Override
  public List<Matchup> guard() {
    Workload delta = pipeline("smallBatch", GUARD_ROWS);
    return List.of(
        Matchup.of("sql: trial", TRIAL, CPU, VARVE, H2).atLeastTimes(0.5).allocatingAtMost(400_000),
        Matchup.of("sql: delta", delta, CPU, VARVE, H2).atLeastTimes(1.5),
        Matchup.of("sql: rebuild", pipeline("rebuild", GUARD_ROWS), CPU, VARVE, DUCKDB)
            .atLeastTimes(0.2)
            .allocatingAtMost(5_000_000),
        Matchup.of("sql: lookup", pipeline("lookup", GUARD_ROWS), CPU, VARVE, DUCKDB)
            .atLeastTimes(0.2)
            .allocatingAtMost(4_500_000),
        Matchup.of("sql: late APPLY", late(GUARD_ROWS, 5_000), CPU, VARVE, DUCKDB)
            .atLeastTimes(1.3)
            .allocatingAtMost(3_000_000),
        csv("read").atLeastTimes(0.35).allocatingAtMost(300),
        csv("write").atLeastTimes(0.6).allocatingAtMost(80),
        Matchup.of("sql: range join, COALESCE", rangeJoin(20_000), CPU, COALESCE, DUCKDB_ASOF)
            .atLeastTimes(0.05),
        Matchup.of("sql: refresh at 500,000 rows", REFRESH, CPU, ROWS_500K, ROWS_10K)
            .atLeastTimes(0.25),
        Matchup.of("sql: history join", historyJoin(GUARD_ROWS, 500), CPU, VARVE, DUCKDB)
            .atLeastTimes(0.2)
            .allocatingAtMost(1_000),
        deepKey("AS OF", "asOf", CPU).atLeastTimes(0.2).allocatingAtMost(25_000),
        deepKey("semi join", "semiJoin", CPU).atLeastTimes(0.2).allocatingAtMost(200),
        deepKey("fork", "fork", CPU).atLeastTimes(0.2).allocatingAtMost(500_000),
        Matchup.of("sql: new literal", NEW_LITERAL, CPU, VARVE, H2)
            .atLeastTimes(0.1)
            .allocatingAtMost(110_000),
        Matchup.of("sql: new shape", NEW_SHAPE, CPU, VARVE, H2)
            .atLeastTimes(0.01)
            .allocatingAtMost(350_000));
  }

  private static Matchup deepKey(String name, String method, Metric metric) {
    Workload workload = new Workload(GrowthBenchmarks.class, method, Map.of());
    return Matchup.of("sql: deep key, " + name, workload, metric, DEPTH_100K, DEPTH_1K);
  }

  private static Matchup csv(String method) {
    Workload workload = new Workload(CsvBenchmarks.class, method, Map.of());
    return Matchup.of("sql: " + method + " CSV", workload, CPU, VARVE, DUCKDB);
  }

  private static Workload historyJoin(int versions, int lookups) {
    return new Workload(
        HistoryJoinBenchmarks.class,
        "join",
        Map.of("versions", Integer.toString(versions), "lookups", Integer.toString(lookups)));
  }

  private static List<Matchup> againstBoth(String name, Workload workload, double goal) {
    return List.of(
        Matchup.of("sql: " + name, workload, ELAPSED, VARVE, H2).atLeastTimes(goal),
        Matchup.of("sql: " + name, workload, ELAPSED, VARVE, DUCKDB).atLeastTimes(goal));
  }

  private static Workload pipeline(String method, int rows) {
    return new Workload(PipelineBenchmarks.class, method, Map.of("rows", Integer.toString(rows)));
  }

  private static Workload late(int rows, int batch) {
    return new Workload(
        PipelineBenchmarks.class,
        "largeBatch",
        Map.of(
            "rows", Integer.toString(rows), "batch", Integer.toString(batch), "history", "true"));
  }

  private static Workload rangeJoin(int versions) {
    return new Workload(
        RangeJoinBenchmarks.class, "join", Map.of("versions", Integer.toString(versions)));
  }
}
