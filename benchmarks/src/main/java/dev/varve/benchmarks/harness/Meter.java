package dev.varve.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Carries to the runner what a single-shot benchmark knows besides its time. Unlike JMH's own
 * profilers it leaves out an iteration's set-up. A forked JVM runs one benchmark, so the readings
 * can be static.
 */
public final class Meter implements InternalProfiler {
  static final String OPERATIONS = "OPERATIONS";
  static final String ANSWER = "ANSWER";

  private static final Map<String, Long> READINGS = new ConcurrentHashMap<>();
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** Runs the timed work of an iteration, which does the given number of operations. */
  public static <T> T measure(long operations, Supplier<T> work) {
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long cpu = THREADS.getCurrentThreadCpuTime();
    T result = work.get();
    READINGS.put(Metric.CPU.name(), THREADS.getCurrentThreadCpuTime() - cpu);
    READINGS.put(Metric.ALLOCATED.name(), THREADS.getCurrentThreadAllocatedBytes() - allocated);
    READINGS.put(OPERATIONS, operations);
    return result;
  }

  /** Builds something, and notes how much of the heap it keeps. */
  public static <T> T weigh(Supplier<T> build) {
    long before = usedHeap();
    T built = build.get();
    READINGS.put(Metric.RETAINED.name(), usedHeap() - before);
    return built;
  }

  /** Notes a digest of the iteration's result, which must be the same for every contender. */
  public static void answer(long digest) {
    READINGS.put(ANSWER, (long) Long.hashCode(digest));
  }

  static double read(IterationResult iteration, String reading) {
    return Objects.requireNonNull(
            iteration.getSecondaryResults().get(reading), () -> reading + " was not reported")
        .getScore();
  }

  @Override
  public String getDescription() {
    return "Processor time, memory and the answer of the timed work";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    READINGS.clear();
  }

  @Override
  public Collection<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return READINGS.entrySet().stream()
        .map(one -> new ScalarResult(one.getKey(), one.getValue(), "#", AggregationPolicy.AVG))
        .toList();
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
