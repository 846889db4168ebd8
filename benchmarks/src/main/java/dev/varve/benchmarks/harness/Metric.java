package dev.varve.benchmarks.harness;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;

/** A cost for each operation of a benchmark. Less is better. */
public enum Metric {
  /** JMH's own time, with pauses for garbage collection: the median of the iterations. */
  ELAPSED("ns"),

  /**
   * The working thread's processor time in the best iteration, which a busy machine sways least.
   */
  CPU("ns"),

  /** The bytes that the working thread allocated, in the best iteration. */
  ALLOCATED("B"),

  /** The bytes that stay reachable. */
  RETAINED("B");

  final String unit;

  Metric(String unit) {
    this.unit = unit;
  }

  double of(RunResult run) {
    return switch (this) {
      case ELAPSED ->
          Quantiles.median().compute(each(run, one -> one.getPrimaryResult().getScore()));
      case CPU, ALLOCATED, RETAINED ->
          each(run, one -> Meter.read(one, name())).stream().min(Double::compare).orElseThrow();
    };
  }

  private static List<Double> each(RunResult run, ToDoubleFunction<IterationResult> total) {
    return run.getAggregatedResult().getIterationResults().stream()
        .map(one -> total.applyAsDouble(one) / Meter.read(one, Meter.OPERATIONS))
        .toList();
  }
}
