package dev.varve.testkit.internal.bench;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.internal.bench.Benchmark.Measurement;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrowthTest {
  private static final Measurement SMALL = new Measurement(100, ofMillis(9), ofMillis(10));
  private static final Measurement MEDIUM = new Measurement(1_000, ofMillis(10), ofMillis(10));

  @Test
  void judgesByTheTwoLargestSizes() {
    assertThat(
            Growth.describe(
                List.of(SMALL, MEDIUM, new Measurement(10_000, ofMillis(90), ofMillis(12)))))
        .isEqualTo(
            """
            The pipeline's cost follows the table: 10 times the table takes 9.0 times as long.
            The cost of APPLY CHANGES follows the batch: 10 times the table takes 1.2 times as long.\
            """);
  }

  @Test
  void drawsNoConclusionFromSizesThatAreClose() {
    assertThat(Growth.describe(List.of(MEDIUM, new Measurement(2_000, ofMillis(90), ofMillis(12)))))
        .startsWith("To see how the cost grows");
  }
}
