package dev.varve.benchmarks.harness;

import java.util.Map;

/**
 * A JMH benchmark method with its parameters. Its class has one more parameter, {@code contender},
 * and reports to the {@link Meter}.
 */
public record Workload(Class<?> benchmarks, String method, Map<String, String> parameters) {}
