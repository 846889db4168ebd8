package dev.varve.sql.internal.file.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A column's values are joined by an ampersand. */
class ColumnTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 & -20 & n/a                          | NUMBER        | 1 & -20 & ∅
          1 & -20 & NULL                         | NUMBER        | 1 & -20 & ∅
          1.5 & .25 & −3                         | NUMBER        | 1.50 & 0.25 & -3.00
          1,234,567 & 12                         | NUMBER        | 1234567 & 12
          1.234 & 2,5                            | NUMBER        | 1234.0 & 2.5
          1 234,5 & 1'000,5                      | NUMBER        | 1234.5 & 1000.5
          1e-05 & 2E+02                          | NUMBER        | 0.00001 & 200.00000
          12345678901234567890123                | NUMBER        | 12345678901234567890123
          1.5e300 & 2                            | FLOAT         | 1.5E+300 & 2
          TRUE & false                           | BOOLEAN       | true & false
          2026/1/5 & 2026.01.06 & 2026年1月7日   | DATE          | 2026-01-05 & 2026-01-06 & 2026-01-07
          03/04/2026 & 13/04/2026                | DATE          | 2026-04-03 & 2026-04-13
          03/04/2026 & 04/13/2026                | DATE          | 2026-03-04 & 2026-04-13
          04/04/2026                             | DATE          | 2026-04-04
          03.04.2026                             | DATE          | 2026-04-03
          3 Apr 2026 & 04-SEP-2026 & May 5, 2026 | DATE          | 2026-04-03 & 2026-09-04 & 2026-05-05
          2026-01-01 & 2026-01-01T09:30          | TIMESTAMP_NTZ | 2026-01-01 00:00:00 & 2026-01-01 09:30:00
          1/31/2026 12:05:09 AM                  | TIMESTAMP_NTZ | 2026-01-31 00:05:09
          2026-01-01 00:00:00.123456789          | TIMESTAMP_NTZ | 2026-01-01 00:00:00.123456789
          2026-01-01T09:00:00.5-03:30            | TIMESTAMP_TZ  | 2026-01-01 09:00:00.5-03:30
          2026-01-01T09:00:00+0900               | TIMESTAMP_TZ  | 2026-01-01 09:00:00+09:00
          """)
  void infersTheTypeThatEveryValueFits(String values, String kind, String read) {
    Reading reading = column(values, ColumnType::infer);

    assertThat(reading.shape()).isEqualTo("V " + kind);
    assertThat(String.join(" & ", reading.rows())).isEqualTo(read);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "001 & 2",
        "+81312345678",
        "12E3",
        "123 456",
        "192.168.100.200",
        "2024.1.2",
        "1 & x",
        "NULL",
        "1.5 & 2,5",
        "1234567890123456789012345678901234567890",
        "2026-02-30",
        "2026-01-01 00:00:00.1234567891",
        "-01.5",
        "1.",
        "03/04/26",
        "2026-01-01 09:00Z & 2026-01-01 09:00",
        "true & 1",
        "１２"
      })
  void leavesAsTextWhatATypeWouldChange(String values) {
    Reading reading = column(values, ColumnType::infer);

    assertThat(reading.shape()).isEqualTo("V VARCHAR");
    assertThat(String.join(" & ", reading.rows())).isEqualTo(values);
  }

  @Test
  void aLateValueDecidesAsMuchAsAnEarlyOne() {
    assertThat(Reading.of("v\n" + "1\n".repeat(50_000) + "007").rows()).last().isEqualTo("007");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,v/x,03-04-2026 | date_order        | mdy | x:2026-03-04
          a,v/x,"1,234"    | decimal_separator | .   | x:1234
          a;v/x;1.234      | decimal_separator | ,   | x:1234
          a,v/x,"1,2"      | decimal_separator | ,   | x:1.2
          a,v/x,"1,2"      | decimal_separator | .   | x:1,2
          """)
  void aDoubtNamesTheOptionThatSettlesIt(String lines, String option, String value, String row) {
    String text = lines.replace('/', '\n');

    assertThatThrownBy(() -> Reading.of(text))
        .hasMessageContainingAll("f, line 2: Column v:", option + "=" + value);
    assertThat(Reading.of(text, option, value).rows()).containsExactly(row.replace(':', '|'));
  }

  @Test
  void anotherColumnSettlesADoubt() {
    assertThat(Reading.of("a;b;c;d\n03/04/2026;04/13/2026;1.234;2,5").rows())
        .containsExactly("2026-03-04|2026-04-13|1234|2.5");
  }

  @Test
  void trackingKeepsVersionNumbersApart() {
    assertThat(column("1.1 & 1.10", ColumnType::inferTracked).rows())
        .containsExactly("1.1", "1.10");
    assertThat(column("1.10 & 2.25", ColumnType::inferTracked).shape()).isEqualTo("V NUMBER");
  }

  @Test
  void aKeyKeepsItsSpellingButNotItsLooseAccents() {
    assertThat(column("1.0 & 1 & 03/04/2026 & e\u0301\uFA19", ColumnType::inferKey).rows())
        .containsExactly("1.0", "1", "03/04/2026", "é\uFA19");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1767225600                     | time_unit  | seconds      | 2026-01-01 00:00:00+00:00
          1767225600250                  | time_unit  | milliseconds | 2026-01-01 00:00:00.25+00:00
          46023                          | time_unit  | spreadsheet  | 2026-01-01
          46023.4166666667               | time_unit  | spreadsheet  | 2026-01-01 10:00:00
          03/04/26                       | date_order | dmy          | 2026-04-03
          2026-01-01 09:00Z & 2026-01-02 | time_zone  | UTC          | 2026-01-01 09:00:00+00:00
          """)
  void aTimeInDoubtNamesTheOptionThatSettlesIt(
      String values, String option, String value, String first) {
    assertThatThrownBy(() -> column(values, ColumnType::inferTime))
        .hasMessageContaining(option + "=" + value);
    assertThat(column(values, ColumnType::inferTime, option, value).rows())
        .first()
        .isEqualTo(first);
  }

  @Test
  void aTimeColumnBlamesTheOddValue() {
    assertThatThrownBy(() -> column("01/13/2026 & 01/14/2026 & soon", ColumnType::inferTime))
        .hasMessageContaining("line 5: Column v: 'soon' is not a date or time");
  }

  private static Reading column(
      String values, Function<List<FileColumn>, ColumnType> inference, String... options) {
    String text = "sep=\t\nv\n" + values.replace(" & ", "\n");
    return Reading.of(text.getBytes(UTF_8), inference, options);
  }
}
