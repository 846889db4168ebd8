package dev.varve.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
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

  private static final Duration REPEAT_FOR = Duration.ofMillis(500);
  private static final Map<String, Long> READINGS = new ConcurrentHashMap<>();
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** The timed work of an iteration. */
  public interface Work<T, E extends Exception> {
    T run() throws E;
  }

  /** Timed work that has no result. */
  public interface Step<E extends Exception> {
    void run() throws E;
  }

  /** Runs the timed work of an iteration, which is one operation. */
  public static <E extends Exception> void time(Step<E> step) throws E {
    measure(
        1,
        () -> {
          step.run();
          return step;
        });
  }

  /** Runs the timed work of an iteration, which does the given number of operations. */
  public static <T, E extends Exception> T measure(long operations, Work<T, E> work) throws E {
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long cpu = THREADS.getCurrentThreadCpuTime();
    T result = work.run();
    READINGS.put(Metric.CPU.name(), THREADS.getCurrentThreadCpuTime() - cpu);
    READINGS.put(Metric.ALLOCATED.name(), THREADS.getCurrentThreadAllocatedBytes() - allocated);
    READINGS.put(OPERATIONS, operations);
    return result;
  }

  /**
   * Repeats work until half a second has passed, so that fast and slow contenders get the same time
   * to warm up. Returns the first result.
   */
  public static <T, E extends Exception> T repeat(long operations, Work<T, E> work) throws E {
    long deadline = System.nanoTime() + REPEAT_FOR.toNanos();
    AtomicLong runs = new AtomicLong(1);
    T first =
        measure(
            operations,
            () -> {
              T result = work.run();
              for (; System.nanoTime() - deadline < 0; runs.incrementAndGet()) {
                work.run();
              }
              return result;
            });
    READINGS.put(OPERATIONS, operations * runs.get());
    return first;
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
