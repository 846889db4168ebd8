package dev.varve.benchmarks.harness;

/**
 * One line of the report: the same workload for two contenders.
 *
 * @param minRatio how many times better than the peer the subject should be, or 0
 * @param maxCost what the subject should not exceed, in the metric's unit, or infinity
 * @param maxAllocation the bytes an operation that the subject should not exceed, or infinity
 */
public record Matchup(
    String name,
    Workload workload,
    Metric metric,
    String subject,
    String peer,
    double minRatio,
    double maxCost,
    double maxAllocation) {
  private static final double UNLIMITED = Double.POSITIVE_INFINITY;

  /** A comparison that only informs. */
  public static Matchup of(
      String name, Workload workload, Metric metric, Enum<?> subject, Enum<?> peer) {
    return new Matchup(
        name, workload, metric, subject.name(), peer.name(), 0, UNLIMITED, UNLIMITED);
  }

  public Matchup atLeastTimes(double ratio) {
    return new Matchup(name, workload, metric, subject, peer, ratio, maxCost, maxAllocation);
  }

  public Matchup costingAtMost(double cost) {
    return new Matchup(name, workload, metric, subject, peer, minRatio, cost, maxAllocation);
  }

  public Matchup allocatingAtMost(double bytes) {
    return new Matchup(name, workload, metric, subject, peer, minRatio, maxCost, bytes);
  }
}
