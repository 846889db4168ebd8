package dev.varve.benchmarks.engine;

import static dev.varve.benchmarks.engine.Contender.TREE_MAP;
import static dev.varve.benchmarks.engine.Contender.TREE_RANGE_MAP;
import static dev.varve.benchmarks.engine.Contender.VARVE;
import static dev.varve.benchmarks.engine.Contender.VARVE_WITH_LOG;
import static dev.varve.benchmarks.engine.SyntheticFeed.Arrival.ALL_LATE;
import static dev.varve.benchmarks.engine.SyntheticFeed.Arrival.IN_ORDER;
import static dev.varve.benchmarks.engine.SyntheticFeed.Arrival.REVERSED;
import static dev.varve.benchmarks.engine.SyntheticFeed.Arrival.SOME_LATE;
import static dev.varve.benchmarks.harness.Metric.CPU;
import static dev.varve.benchmarks.harness.Metric.ELAPSED;
import static dev.varve.benchmarks.harness.Metric.RETAINED;

import dev.varve.benchmarks.engine.SyntheticFeed.Arrival;
import dev.varve.benchmarks.engine.SyntheticFeed.Spread;
import dev.varve.benchmarks.harness.Matchup;
import dev.varve.benchmarks.harness.Metric;
import dev.varve.benchmarks.harness.Suite;
import dev.varve.benchmarks.harness.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The comparisons of {@link HistoryBenchmarks}. */
public final class EngineSuite implements Suite {
  private static final int MILLION = 1_000_000;
  private static final int DEPTH = 100;
  private static final int GUARD_CHANGES = 500_000;

  private record Scenario(int changes, int depth, Arrival arrival, Spread spread) {
    Workload run(String method) {
      return new Workload(
          HistoryBenchmarks.class,
          method,
          Map.of(
              "changes", Integer.toString(changes),
              "depth", Integer.toString(depth),
              "arrival", arrival.name(),
              "spread", spread.name()));
    }
  }

  @Override
  public List<Matchup> full() {
    Scenario main = new Scenario(2 * MILLION, DEPTH, SOME_LATE, Spread.EVEN);
    Workload ingest = main.run("ingest");
    Workload asOf = main.run("asOf");
    Workload split = main.run("split");
    Workload footprint = main.run("footprint");
    Workload append = new Scenario(2 * MILLION, DEPTH, IN_ORDER, Spread.EVEN).run("ingest");
    Workload late = new Scenario(2 * MILLION, DEPTH, ALL_LATE, Spread.EVEN).run("ingest");
    List<Matchup> all = new ArrayList<>();
    all.add(compare("ingest", ingest, ELAPSED, TREE_MAP).atLeastTimes(4));
    all.add(compare("ingest", ingest, ELAPSED, TREE_RANGE_MAP).atLeastTimes(10));
    all.add(compare("append", append, ELAPSED, TREE_MAP));
    all.add(compare("late insert", late, ELAPSED, TREE_MAP));
    all.add(compare("as-of lookup", asOf, ELAPSED, TREE_MAP).atLeastTimes(3));
    all.add(compare("range split", split, ELAPSED, TREE_RANGE_MAP).atLeastTimes(4));
    all.add(compare("range split", split, ELAPSED, TREE_MAP));
    all.add(compare("bytes a version", footprint, RETAINED, TREE_MAP).costingAtMost(24));
    all.add(withLog("ingest", ingest, ELAPSED, TREE_MAP).atLeastTimes(4));
    all.add(withLog("as-of lookup", asOf, ELAPSED, TREE_MAP));
    all.add(withLog("range split", split, ELAPSED, TREE_RANGE_MAP));
    all.add(withLog("bytes a version", footprint, RETAINED, TREE_MAP));
    for (int depth : List.of(1, 10, 1_000, MILLION)) {
      String name = "sweep, depth " + depth + ", ";
      for (Arrival arrival : Arrival.values()) {
        Workload workload = new Scenario(MILLION, depth, arrival, Spread.SKEWED).run("ingest");
        all.add(compare(name + arrival.label, workload, ELAPSED, TREE_MAP).atLeastTimes(1));
      }
      Workload lookups = new Scenario(MILLION, depth, SOME_LATE, Spread.SKEWED).run("asOf");
      all.add(compare(name + "as-of", lookups, ELAPSED, TREE_MAP).atLeastTimes(1));
    }
    return all;
  }

  /** The limits leave a factor of two to three in time, and a fifth to a half in bytes. */
  @Override
  public List<Matchup> guard() {
    Scenario wide = new Scenario(GUARD_CHANGES, DEPTH, SOME_LATE, Spread.EVEN);
    Workload deep = new Scenario(GUARD_CHANGES, MILLION, ALL_LATE, Spread.EVEN).run("ingest");
    Workload reversed = new Scenario(GUARD_CHANGES, MILLION, REVERSED, Spread.EVEN).run("ingest");
    return List.of(
        compare("ingest", wide.run("ingest"), CPU, TREE_MAP).atLeastTimes(1.5).allocatingAtMost(70),
        withLog("ingest", wide.run("ingest"), CPU, TREE_MAP).atLeastTimes(1).allocatingAtMost(150),
        compare("as-of lookup", wide.run("asOf"), CPU, TREE_MAP)
            .atLeastTimes(1)
            .allocatingAtMost(24),
        compare("range split", wide.run("split"), CPU, TREE_RANGE_MAP)
            .atLeastTimes(1.2)
            .allocatingAtMost(240),
        compare("one key, all late", deep, CPU, TREE_MAP).atLeastTimes(0.8).allocatingAtMost(130),
        compare("one key, reversed", reversed, CPU, TREE_MAP)
            .atLeastTimes(0.6)
            .allocatingAtMost(90),
        compare("bytes a version", wide.run("footprint"), RETAINED, TREE_MAP).costingAtMost(24));
  }

  private static Matchup compare(String name, Workload workload, Metric metric, Contender peer) {
    return Matchup.of("engine: " + name, workload, metric, VARVE, peer);
  }

  private static Matchup withLog(String name, Workload workload, Metric metric, Contender peer) {
    return Matchup.of("engine: " + name + ", with the log", workload, metric, VARVE_WITH_LOG, peer);
  }
}
