package dev.varve.sql.internal.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.display.Lane.Bar;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelineChartTest {
  @Test
  void marksGapsOverlapsAndEmptyPeriods() {
    List<String> lines =
        draw(
            50,
            new Lane("7", List.of(bar(0, 10, "basic"), bar(10, null, "gold"))),
            new Lane("8", List.of(bar(0, 10, "野菜"), bar(20, null, "basic"))),
            new Lane("9", List.of(bar(10, null, "gold"), bar(0, 20, "basic"))),
            new Lane("10", List.of(bar(10, 0, "odd"))));

    assertThat(String.join("\n", lines))
        .isEqualTo(
            """
                |2026-01-01    |2026-01-11     |2026-01-21
            7   [basic=========[gold=========================>
            8   [野菜==========)...............[basic========>
            9   [basic=========################)
                               [gold###########==============>
            10                 !\
            """);
  }

  @Test
  void noLineIsWiderThanAsked() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      List<Bar> bars =
          Stream.generate(
                  () ->
                      bar(
                          random.nextInt(200),
                          random.nextInt(5) == 0 ? null : random.nextInt(200),
                          "値x".repeat(random.nextInt(9))))
              .limit(random.nextInt(60))
              .toList();
      int width = 40 + random.nextInt(80);

      assertThat(draw(width, new Lane("key", bars)))
          .allMatch(line -> DisplayText.width(line) <= width);
    }
  }

  private static Bar bar(int from, Integer to, String label) {
    LocalDateTime start = LocalDateTime.of(2026, 1, 1, 0, 0);
    return new Bar(start.plusDays(from), to == null ? null : start.plusDays(to), label);
  }

  private static List<String> draw(int width, Lane... lanes) {
    List<String> lines = new ArrayList<>();
    TimelineChart.print(List.of(lanes), width, lines::add);
    return lines;
  }
}
