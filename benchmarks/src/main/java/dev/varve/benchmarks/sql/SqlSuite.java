package dev.varve.benchmarks.sql;

import static dev.varve.benchmarks.harness.Metric.CPU;
import static dev.varve.benchmarks.harness.Metric.ELAPSED;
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
      Workload join =
          new Workload(
              HistoryJoinBenchmarks.class, "join", Map.of("lookups", Integer.toString(lookups)));
      all.add(
          Matchup.of("sql: history join, " + lookups + " lookups", join, ELAPSED, VARVE, DUCKDB));
    }
    all.add(
        Matchup.of("sql: refresh at 10 million rows", REFRESH, ELAPSED, ROWS_10M, ROWS_10K)
            .atLeastTimes(0.5));
    all.add(Matchup.of("sql: new query", pipeline("newQuery", 30), ELAPSED, VARVE, H2));
    all.add(Matchup.of("sql: start-up", START, ELAPSED, VARVE, DUCKDB).atLeastTimes(1));
    all.add(Matchup.of("sql: start-up", START, ELAPSED, VARVE, H2));
    return all;
  }

  /** The limits catch a lost plan cache, index or range join, each of which costs many times. */
  @Override
  public List<Matchup> guard() {
    Workload delta = pipeline("smallBatch", GUARD_ROWS);
    return List.of(
        Matchup.of("sql: trial", TRIAL, CPU, VARVE, H2).atLeastTimes(0.5),
        Matchup.of("sql: delta", delta, CPU, VARVE, H2).atLeastTimes(1.5),
        Matchup.of("sql: range join, COALESCE", rangeJoin(20_000), CPU, COALESCE, DUCKDB_ASOF)
            .atLeastTimes(0.05),
        Matchup.of("sql: refresh at 500,000 rows", REFRESH, CPU, ROWS_500K, ROWS_10K)
            .atLeastTimes(0.25));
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
