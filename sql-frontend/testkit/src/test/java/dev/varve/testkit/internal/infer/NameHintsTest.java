package dev.varve.testkit.internal.infer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameHintsTest {
  @ParameterizedTest
  @CsvSource({"UPDATED_AT, true", "event_ts, true", "etl_updated_at, false", "born_at, false"})
  void tellsTheTimeOfAChangeFromOtherTimes(String name, boolean saysSo) {
    assertThat(NameHints.saysChanged(name)).isEqualTo(saysSo);
  }
}
