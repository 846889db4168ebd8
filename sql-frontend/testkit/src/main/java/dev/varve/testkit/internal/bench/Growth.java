package dev.varve.testkit.internal.bench;

import dev.varve.testkit.internal.bench.Benchmark.Measurement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Says whether a cost follows the batch or the table, from the power of the table's size that the
 * time grows with. It looks at the two largest sizes, where a statement's fixed cost hides least.
 */
public final class Growth {
  /** Larger tables miss the processor's caches more, so even a flat cost creeps up. */
  private static final double FLAT = 0.35;

  private static final double LINEAR = 0.6;
  private static final double WORSE_THAN_LINEAR = 1.5;
  private static final double LEAST_SPREAD = 4;

  private Growth() {}

  public static String describe(List<Measurement> measured) {
    Measurement large = measured.get(measured.size() - 1);
    return measured.stream()
        .filter(small -> small.storedChanges() * LEAST_SPREAD <= large.storedChanges())
        .reduce((first, second) -> second)
        .map(
            small ->
                describe("The pipeline's cost", small, large, Measurement::pipeline)
                    + "\n"
                    + describe(
                        "The cost of APPLY CHANGES", small, large, Measurement::applyChanges))
        .orElse(
            "To see how the cost grows, time two sizes of which one is at least 4 times the other.");
  }

  private static String describe(
      String subject, Measurement small, Measurement large, Function<Measurement, Duration> time) {
    double size = (double) large.storedChanges() / small.storedChanges();
    double slowdown = (double) time.apply(large).toNanos() / time.apply(small).toNanos();
    double power = Math.log(slowdown) / Math.log(size);
    String verdict;
    if (power < FLAT) {
      verdict = "follows the batch";
    } else if (power < LINEAR) {
      verdict = "partly follows the table";
    } else {
      verdict = power < WORSE_THAN_LINEAR ? "follows the table" : "grows faster than the table";
    }
    return String.format(
        Locale.ROOT,
        "%s %s: %.0f times the table takes %.1f times as long.",
        subject,
        verdict,
        size,
        slowdown);
  }
}
