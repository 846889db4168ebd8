package dev.varve.sql.internal.file.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonReadingTest {
  static final String FEED =
      """
      {"id": 1, "zip": "123", "at": "2026-01-01", "ok": true, "note": ""}

      {"at": "2026-01-02", "id": 12345678901234567890, "note": null, "tags": {"a": [0.1234567890123456789]}}
      """;

  @Test
  void keysBecomeColumnsAndStringsStayText() {
    Reading reading = Reading.of(FEED);

    assertThat(reading.shape())
        .isEqualTo("ID NUMBER, ZIP VARCHAR, AT DATE, OK BOOLEAN, NOTE VARCHAR, TAGS VARIANT");
    assertThat(reading.rows())
        .containsExactly(
            "1|123|2026-01-01|true||∅",
            "12345678901234567890|∅|2026-01-02|∅|∅|{\"a\":[0.1234567890123456789]}");
  }

  @Test
  void anArrayOfRecordsReadsAlike() {
    assertThat(Reading.of("[\n" + FEED.replace("\n\n", ",") + "]").rows())
        .isEqualTo(Reading.of(FEED).rows());
  }

  @Test
  void aStringIsANumberOrAGapOnlyBesideNumbers() {
    assertThat(Reading.of("{\"a\": 1.5} {\"a\": \"2\"} {\"a\": \"n/a\"}").rows())
        .containsExactly("1.5", "2.0", "∅");
    assertThat(Reading.of("{\"a\": \"1.5\"} {\"a\": \"n/a\"}").rows())
        .containsExactly("1.5", "n/a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"a": 1,}         | line 2: This is not valid JSON: Unexpected character ('}'
          {"a": [1,         | line 2: This is not valid JSON: Unexpected end-of-input
          {"a": 1, "a": 2}  | line 2: This is not valid JSON: Duplicate field 'a'
          7                 | line 2: A record must be an object, not '7'
          {"A": 2}          | Columns 1 and 2 are both named 'A'
          """)
  void namesTheLineOfAFault(String second, String message) {
    assertThatThrownBy(() -> Reading.of("{\"a\": 1}\n" + second)).hasMessageContaining(message);
  }

  @Test
  void refusesDeepNesting() {
    assertThatThrownBy(() -> Reading.of("{\"a\": " + "[".repeat(100_000)))
        .hasMessageContaining("exceeds the maximum allowed (200)");
  }
}
