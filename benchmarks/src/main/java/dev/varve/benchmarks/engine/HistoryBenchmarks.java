package dev.varve.benchmarks.engine;

import static java.util.Objects.requireNonNull;

import dev.varve.benchmarks.engine.SyntheticFeed.Arrival;
import dev.varve.benchmarks.engine.SyntheticFeed.Spread;
import dev.varve.benchmarks.harness.Meter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Random;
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
 * Ingest, lookup, range split and footprint: {@code benchmarks/run engine}. An iteration is one
 * pass over many operations, since the cost of one depends on how many came before it.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@Fork(
    value = 1,
    jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseG1GC"})
public class HistoryBenchmarks {
  private static final int CHECKED_LOOKUPS = 20_000;

  /** Who is measured, and on what feed. */
  @State(Scope.Benchmark)
  public static class Scenario {
    @Param public Contender contender = Contender.VARVE;

    @Param("2000000")
    public int changes;

    @Param("100")
    public int depth;

    @Param("SOME_LATE")
    public Arrival arrival = Arrival.SOME_LATE;

    @Param("EVEN")
    public Spread spread = Spread.EVEN;

    private @Nullable SyntheticFeed feed;
    private @Nullable Dimension loaded;

    SyntheticFeed feed() {
      if (feed == null) {
        feed = SyntheticFeed.of(changes, depth, arrival, spread);
      }
      return feed;
    }

    /** One dimension for all iterations, which holds the feed. */
    Dimension loaded() {
      if (loaded == null) {
        loaded = feed().loadInto(contender.create());
        // Lets the collector lay out the load, as it would have in a long-lived process.
        System.gc();
      }
      return loaded;
    }

    void answerFrom(Dimension dimension) {
      Meter.answer(feed().sample(CHECKED_LOOKUPS, 0).lookUpIn(dimension));
    }
  }

  /** An empty dimension for each iteration, in a heap without the last one. */
  @State(Scope.Benchmark)
  public static class Empty {
    private @Nullable Dimension dimension;

    @Setup(Level.Iteration)
    public void create(Scenario scenario) {
      scenario.feed();
      dimension = scenario.contender.create();
      System.gc();
    }

    @TearDown(Level.Iteration)
    public void answer(Scenario scenario) {
      scenario.answerFrom(requireNonNull(dimension));
    }
  }

  /** Keys and instants to look up in the loaded dimension. */
  @State(Scope.Benchmark)
  public static class Lookups {
    private @Nullable SyntheticFeed probes;

    @Setup(Level.Trial)
    public void choose(Scenario scenario) {
      probes = scenario.feed().sample(scenario.changes / 2, 1);
      scenario.loaded();
    }
  }

  /** New periods for each iteration, each at most as long as an average version. */
  @State(Scope.Benchmark)
  public static class Corrections {
    private @Nullable SyntheticFeed starts;
    private Instant[] ends = {};
    private int round;

    @Setup(Level.Iteration)
    public void choose(Scenario scenario) {
      scenario.loaded();
      SyntheticFeed sample = scenario.feed().sample(scenario.changes / 20, ++round);
      Random random = new Random(-round);
      long longest = scenario.feed().meanGap(scenario.depth);
      starts = sample;
      ends = new Instant[sample.size()];
      Arrays.setAll(
          ends, i -> sample.instants[i].plus(1 + random.nextLong(longest), ChronoUnit.MICROS));
    }

    @TearDown(Level.Iteration)
    public void answer(Scenario scenario) {
      scenario.answerFrom(scenario.loaded());
    }
  }

  @Benchmark
  public Object ingest(Scenario scenario, Empty empty) {
    Dimension dimension = requireNonNull(empty.dimension);
    return Meter.measure(scenario.changes, () -> scenario.feed().loadInto(dimension));
  }

  @Benchmark
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  public Object footprint(Scenario scenario, Empty empty) {
    return Meter.weigh(() -> ingest(scenario, empty));
  }

  @Benchmark
  public void asOf(Scenario scenario, Lookups lookups) {
    SyntheticFeed probes = requireNonNull(lookups.probes);
    Meter.answer(Meter.measure(probes.size(), () -> probes.lookUpIn(scenario.loaded())));
  }

  @Benchmark
  public Object split(Scenario scenario, Corrections corrections) {
    SyntheticFeed starts = requireNonNull(corrections.starts);
    Instant[] ends = corrections.ends;
    Dimension dimension = scenario.loaded();
    return Meter.measure(
        ends.length,
        () -> {
          for (int i = 0; i < ends.length; i++) {
            dimension.put(starts.keys[i], starts.instants[i], ends[i], starts.values[i]);
          }
          return dimension;
        });
  }
}
