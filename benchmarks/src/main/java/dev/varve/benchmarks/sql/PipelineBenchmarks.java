package dev.varve.benchmarks.sql;

import dev.varve.benchmarks.harness.Meter;
import dev.varve.benchmarks.sql.Subscriptions.Upkeep;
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

/** The work of a type 2 pipeline, on {@link Subscriptions}: {@code benchmarks/run sql}. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4)
@Measurement(iterations = 5)
@Fork(
    value = 1,
    jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseG1GC"})
public class PipelineBenchmarks {
  /** Who is measured, and on how many stored versions. */
  @State(Scope.Benchmark)
  public static class Scenario {
    @Param public Product contender = Product.VARVE;

    @Param("1000000")
    public int rows;

    /** Whether Varve keeps a history table. The peers use MERGE either way. */
    @Param("false")
    public boolean history;

    private @Nullable Subscriptions loaded;

    Subscriptions loaded() throws SQLException {
      if (loaded == null) {
        Upkeep upkeep = history && contender == Product.VARVE ? Upkeep.APPLY : Upkeep.MERGE;
        loaded = Subscriptions.loaded(contender, upkeep, rows);
      }
      return loaded;
    }
  }

  /** Numbers that never repeat, and with which an iteration starts alike for every contender. */
  @State(Scope.Benchmark)
  public static class Serials {
    private static final long PER_ITERATION = 1_000_000;

    private long next;

    @Setup(Level.Iteration)
    public void skipAhead() {
      next = (next / PER_ITERATION + 1) * PER_ITERATION;
    }

    long take(int count) {
      next += count;
      return next - count;
    }
  }

  /** New events for each iteration. */
  @State(Scope.Benchmark)
  public static class Arrivals {
    @Param("100")
    public int batch;

    @Setup(Level.Iteration)
    public void deliver(Scenario scenario) throws SQLException {
      scenario.loaded().generateEvents(batch);
    }

    @TearDown(Level.Iteration)
    public void answer(Scenario scenario) throws SQLException {
      Meter.answer(scenario.loaded().checksumOfTouched());
    }
  }

  /** The loaded events, from which the plans are made again and again. */
  @State(Scope.Benchmark)
  public static class AllEvents {
    @Setup(Level.Trial)
    public void load(Scenario scenario) throws SQLException {
      scenario.loaded();
    }

    @TearDown(Level.Iteration)
    public void answer(Scenario scenario) throws SQLException {
      Meter.answer(scenario.loaded().checksum());
    }
  }

  /** As many new events as there are versions. */
  @State(Scope.Benchmark)
  public static class Probes {
    @Setup(Level.Trial)
    public void deliver(Scenario scenario) throws SQLException {
      scenario.loaded().generateEvents(scenario.rows);
    }
  }

  /** One trial of a property test: a fresh database, and three batches of five new events. */
  @Benchmark
  @Warmup(iterations = 12)
  public void trial(Scenario scenario, Serials serials) throws SQLException {
    Meter.answer(Meter.repeat(1, () -> runTrial(scenario.contender, serials.take(15))));
  }

  /** A query that differs from earlier ones in a literal, so that it can share their plan. */
  @Benchmark
  @Warmup(iterations = 6)
  public void newLiteral(Scenario scenario, Serials serials) throws SQLException {
    Subscriptions tables = scenario.loaded();
    Meter.answer(Meter.repeat(1, () -> tables.askMostSeats(serials.take(1), "most")));
  }

  /** A query that differs from earlier ones in a name, so that it is parsed and planned. */
  @Benchmark
  @Warmup(iterations = 12)
  public void newShape(Scenario scenario, Serials serials) throws SQLException {
    Subscriptions tables = scenario.loaded();
    Meter.answer(Meter.repeat(1, () -> tables.askMostSeats(1, "most_" + serials.take(1))));
  }

  @Benchmark
  @Warmup(iterations = 150)
  @Measurement(iterations = 50)
  public void smallBatch(Scenario scenario, Arrivals arrivals) throws SQLException {
    Meter.time(scenario.loaded()::absorbEvents);
  }

  @Benchmark
  @Warmup(iterations = 8)
  public void largeBatch(Scenario scenario, Arrivals arrivals) throws SQLException {
    Meter.time(scenario.loaded()::absorbEvents);
  }

  @Benchmark
  public void rebuild(Scenario scenario, AllEvents events) throws SQLException {
    Meter.time(scenario.loaded()::rebuildPlans);
  }

  @Benchmark
  public void lookup(Scenario scenario, Probes probes) throws SQLException {
    Meter.answer(Meter.measure(1, scenario.loaded()::lookUpEvents));
  }

  private static long runTrial(Product product, long firstEvent) throws SQLException {
    try (Subscriptions tables = new Subscriptions(product, Upkeep.MERGE, 3, firstEvent)) {
      for (int batch = 0; batch < 3; batch++) {
        tables.spellOutEvents(5);
        tables.absorbEvents();
      }
      return tables.checksum();
    }
  }
}
