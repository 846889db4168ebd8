package dev.varve.benchmarks.harness;

/** The measured costs of a comparison, and the bytes that the subject allocated, per operation. */
public record Measurement(Matchup comparison, double cost, double peerCost, double allocation) {
  double ratio() {
    return peerCost / cost;
  }

  public boolean isWithinLimits() {
    return ratio() >= comparison.minRatio()
        && cost <= comparison.maxCost()
        && allocation <= comparison.maxAllocation();
  }
}
