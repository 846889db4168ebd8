package dev.varve.benchmarks.harness;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints verdicts as a Markdown table, each row as soon as it is known. */
public final class RatioTable {
  private static final String ROW = "| %-44s | %-14s | %12s | %12s | %7s | %9s | %-26s |%n";
  private static final Map<String, String> LARGER_UNITS =
      Map.of("ns", "us", "us", "ms", "B", "kB", "kB", "MB");

  private final PrintStream out;

  public RatioTable(PrintStream out) {
    this.out = out;
    Runtime runtime = Runtime.getRuntime();
    out.printf(
        Locale.ROOT,
        "Java %s, %d processors. Costs are for one operation.%n%n",
        Runtime.version(),
        runtime.availableProcessors());
    out.printf(ROW, "Workload", "Peer", "Varve", "Peer's", "Ratio", "Allocated", "Limits");
    out.printf(ROW, "---", "---", "---:", "---:", "---:", "---:", "---");
  }

  public void add(Measurement verdict) {
    Matchup comparison = verdict.comparison();
    String unit = comparison.metric().unit;
    out.printf(
        ROW,
        comparison.name(),
        comparison.peer(),
        amount(verdict.cost(), unit),
        amount(verdict.peerCost(), unit),
        times(verdict.ratio()),
        amount(verdict.allocation(), "B"),
        limits(verdict));
  }

  private static String limits(Measurement verdict) {
    Matchup comparison = verdict.comparison();
    List<String> limits = new ArrayList<>();
    if (comparison.minRatio() > 0) {
      limits.add(times(comparison.minRatio()));
    }
    if (Double.isFinite(comparison.maxCost())) {
      limits.add(amount(comparison.maxCost(), comparison.metric().unit));
    }
    if (Double.isFinite(comparison.maxAllocation())) {
      limits.add(amount(comparison.maxAllocation(), "B"));
    }
    return limits.isEmpty()
        ? ""
        : String.join(", ", limits) + (verdict.isWithinLimits() ? ": met" : ": MISSED");
  }

  private static String amount(double value, String unit) {
    if (value >= 10_000 && LARGER_UNITS.containsKey(unit)) {
      return amount(value / 1_000, LARGER_UNITS.get(unit));
    }
    return String.format(Locale.ROOT, value < 100 ? "%.1f %s" : "%,.0f %s", value, unit);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 1 ? "%.2fx" : ratio < 100 ? "%.1fx" : "%.0fx", ratio);
  }
}
