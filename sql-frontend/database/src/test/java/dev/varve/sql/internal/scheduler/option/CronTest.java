package dev.varve.sql.internal.scheduler.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "* * * * * UTC | 2026-01-01T00:00:00Z | 2026-01-01T00:01:00Z 2026-01-01T00:02:00Z",
        "10/25 6,18 * * * UTC | 2026-01-01T06:10:30Z | 2026-01-01T06:35:00Z 2026-01-01T18:10:00Z",
        "0 0 1 4/3 * UTC | 2026-08-01T00:00:00Z | 2026-10-01T00:00:00Z 2027-04-01T00:00:00Z",
        "0 3 * * mon-fri Asia/Kolkata | 2026-01-01T00:00:00Z | 2026-01-01T21:30:00Z 2026-01-04T21:30:00Z",
        "0 0 L * * UTC | 2028-01-31T00:00:00Z | 2028-02-29T00:00:00Z 2028-03-31T00:00:00Z",
        "0 0 * * 5L UTC | 2026-01-01T00:00:00Z | 2026-01-30T00:00:00Z 2026-02-27T00:00:00Z",
        "0 0 10 * SUN UTC | 2026-01-05T00:00:00Z | 2026-01-10T00:00:00Z 2026-01-11T00:00:00Z",
        "0 0 29 FEB * UTC | 2096-03-01T00:00:00Z | 2104-02-29T00:00:00Z 2108-02-29T00:00:00Z",
        "30 2 * * * America/New_York | 2026-03-07T00:00:00Z | 2026-03-07T07:30:00Z 2026-03-09T06:30:00Z",
        "30 1 * * * America/New_York | 2026-11-01T00:00:00Z | 2026-11-01T05:30:00Z 2026-11-01T06:30:00Z"
      })
  void givesTheNextTwoTicks(String expression, Instant from, String ticks) {
    Cron cron = Cron.parse(expression);
    assertThat(cron.after(from) + " " + cron.after(cron.after(from))).isEqualTo(ticks);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5-1 * * * *",
        "*/0 * * * *",
        "* * 0 * *",
        "* * * FOO *",
        "* * * * 7",
        "1,,2 * * * *",
        "L * * * *"
      })
  void refusesAWrongField(String fields) {
    assertThatThrownBy(() -> Cron.parse(fields + " UTC"))
        .hasMessageContaining("in a cron schedule");
  }
}
