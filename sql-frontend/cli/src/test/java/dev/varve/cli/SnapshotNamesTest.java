package dev.varve.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.cli.internal.command.TimeArgument;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.cli.internal.history.SnapshotNames;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-01-31.csv                       | 2026-01-31T00:00
          a/2025-01-01/x_2026_01_31.csv        | 2026-01-31T00:00
          /a/day=2026-03-01/part-00000.csv     | 2026-03-01T00:00
          2026/01/31/customers.csv             | 2026-01-31T00:00
          year=2026/month=1/day=31/hour=09/x   | 2026-01-31T09:00
          2026-01-31/10-15.csv                 | 2026-01-31T10:15
          x-20260131T0930.csv                  | 2026-01-31T09:30
          x-20260131T09.csv                    | 2026-01-31T09:00
          2026-01-31_09-30-15.csv              | 2026-01-31T09:30:15
          20260131093015.csv                   | 2026-01-31T09:30:15
          202601310930.csv                     | 2026-01-31T09:30
          20260131_093015123.csv               | 2026-01-31T09:30:15.123
          2026-01-31T09_30_15.250Z.csv         | 2026-01-31T09:30:15.250Z
          2026-01-31T0930+0900.csv             | 2026-01-31T09:30+09:00
          2026-01-31T09-30-0500.csv            | 2026-01-31T09:30-05:00
          2026-01-31_9_30.csv                  | 2026-01-31T09:30
          2026-01-31_10_15pm.csv               | 2026-01-31T22:15
          2026-01-31_1015_PM.csv               | 2026-01-31T22:15
          2026-01-31_930am.csv                 | 2026-01-31T09:30
          2026-01-31_12_05am.csv               | 2026-01-31T00:05
          2026-01-31_3pm.csv                   | 2026-01-31T15:00
          x 2026-01-31 at 9.30.15 p.m..csv     | 2026-01-31T21:30:15
          2026-01-31_22h15.csv                 | 2026-01-31T22:15
          2026-01-31_1015_accounts.csv         | 2026-01-31T10:15
          sp500-2026-01.csv                    | 2026-01-01T00:00
          2026-01-31/store_201204.csv          | 2026-01-31T00:00
          x_202602.csv                          | 2026-02-01T00:00
          x February 2026.csv                  | 2026-02-01T00:00
          x_31-Jan-2026.csv                    | 2026-01-31T00:00
          x Jan 31, 2026 3pm.csv               | 2026-01-31T15:00
          x_03.04.2026.csv                     | 2026-04-03T00:00
          x_01-31-2026_0930.csv                | 2026-01-31T09:30
          x_31012026.csv                       | 2026-01-31T00:00
          2026-01-31-v2.csv                    | 2026-01-31T00:00
          2026-01-31 (1).csv                   | 2026-01-31T00:00
          2026-01-31_001.csv                   | 2026-01-31T00:00
          2026-1-5.csv                         | 2026-01-05T00:00
          2026年1月5日.csv                     | 2026-01-05T00:00
          """)
  void readsAllOfATime(String name, String time) {
    TimeArgument read = timeOf(name);

    assertThat(read.local() + Objects.toString(read.offset(), "")).isEqualTo(time);
  }

  @ParameterizedTest
  @CsvSource({
    "03-04-2026.csv,day first or month first",
    "2026-01-01_2026-02-01.csv,more than one date",
    "20260101-20260201.csv,more than one date",
    "2026-13-01.csv,is not a date",
    "export-1767225600.csv,no date",
    "2026-01-31_10.csv,cannot be read in full",
    "2026-01-31_930.csv,cannot be read in full",
    "2026-01-31_2560.csv,cannot be read in full",
    "2026-01-31_13_15pm.csv,cannot be read in full",
    "2026-01-31_10_15_EST.csv,cannot be read in full",
    "2026-01-31_PM.csv,cannot be read in full",
    "10_15pm_2026-01-31.csv,cannot be read in full",
    "2026-01-31_export_22-15.csv,cannot be read in full"
  })
  void refusesWhatItCannotReadInFull(String name, String message) {
    assertThatThrownBy(() -> timeOf(name)).hasMessageContaining(message);
  }

  @Test
  void anotherNameSettlesTheOrder() {
    assertThat(timeOf("03-04-2026.csv", "03-31-2026.csv").local()).hasToString("2026-03-04T00:00");
  }

  private static TimeArgument timeOf(String... names) {
    return new SnapshotNames(List.of(names), new FileOptions()).timeOf(names[0]);
  }
}
