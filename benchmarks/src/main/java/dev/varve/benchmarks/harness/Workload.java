package dev.varve.benchmarks.harness;

import java.util.Map;
import java.util.Set;

/**
 * A JMH benchmark method with its parameters. Its class has one more parameter, {@code contender},
 * and reports to the {@link Meter}.
 *
 * @param slowContenders those that take seconds for an iteration, and so get one to warm up and one
 *     that is measured. Every iteration must then have the same answer.
 */
public record Workload(
    Class<?> benchmarks,
    String method,
    Map<String, String> parameters,
    Set<String> slowContenders) {

  public Workload(Class<?> benchmarks, String method, Map<String, String> parameters) {
    this(benchmarks, method, parameters, Set.of());
  }

  public Workload slowOn(Enum<?> contender) {
    return new Workload(benchmarks, method, parameters, Set.of(contender.name()));
  }
}
