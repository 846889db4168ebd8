package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTypeTest {
  private final RandomValues random = new RandomValues(1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      BYTEINT                        |      | NUMBER(38,0)
      DECIMAL                        | 9    | NUMBER(9,0)
      NUMERIC                        | 9 2  | NUMBER(9,2)
      DOUBLE PRECISION               |      | FLOAT
      CHAR                           |      | VARCHAR(1)
      STRING                         |      | VARCHAR(16777216)
      NVARCHAR2                      | 5    | VARCHAR(5)
      VARBINARY                      |      | BINARY(8388608)
      DATETIME                       | 3    | TIMESTAMP_NTZ(3)
      TIMESTAMP WITH LOCAL TIME ZONE |      | TIMESTAMP_LTZ(9)
      NUMBER                         | 39   | INVALID_DEFINITION: The precision of NUMBER must be between 1 and 38, not 39.
      NUMBER                         | 2 3  | INVALID_DEFINITION: The scale of NUMBER must be between 0 and 2, not 3.
      DATE                           | 1    | INVALID_DEFINITION: The type DATE takes nothing in parentheses.
      VARCHRA                        |      | INVALID_DEFINITION: There is no type VARCHRA. Did you mean VARCHAR?
      GEOGRAPHY                      |      | NOT_SUPPORTED: The type GEOGRAPHY is not supported.
      """)
  void resolvesNames(String name, String arguments, String expected) {
    List<Integer> numbers =
        arguments == null
            ? List.of()
            : Splitter.on(' ').splitToStream(arguments).map(Integer::valueOf).toList();
    String actual;
    try {
      actual = SqlType.named(name, numbers).toString();
    } catch (SqlError e) {
      actual = e.getMessage();
    }
    assertThat(actual).isEqualTo(expected);
  }

  @Test
  void numbersHaveOneCellEachAndKeepTheirOrder() {
    for (int trial = 0; trial < 5000; trial++) {
      SqlType type = random.numberType();
      BigDecimal a = random.number(type);
      BigDecimal b = random.number(type);

      assertThat(type.value(type.cell(a))).isEqualTo(a);
      assertThat(type.cell(a.stripTrailingZeros()))
          .isEqualTo(type.cell(a))
          .isNotEqualTo(NOT_NARROW);
      assertThat(type.cell(a) instanceof Long).isEqualTo(a.unscaledValue().abs().bitLength() < 64);
      assertThat(Integer.signum(type.compare(type.cell(a), type.cell(b))))
          .isEqualTo(a.compareTo(b));
    }
  }

  @Test
  void timestampsHaveOneCellEachAndKeepTheirOrder() {
    SqlType type = SqlType.TIMESTAMP_NTZ;
    for (int trial = 0; trial < 5000; trial++) {
      LocalDateTime a = random.timestamp();
      LocalDateTime b = random.timestamp();

      assertThat(type.value(type.cell(a))).isEqualTo(a);
      assertThat(Integer.signum(type.compare(type.cell(a), type.cell(b))))
          .isEqualTo(Integer.signum(a.compareTo(b)));
    }
  }

  @Test
  void floatsHaveOneZeroAndOneGreatestNan() {
    List<Double> ascending =
        List.of(
            Double.NEGATIVE_INFINITY,
            -2.0,
            -Double.MIN_VALUE,
            0.0,
            Double.MIN_VALUE,
            1.5,
            Double.POSITIVE_INFINITY,
            Double.NaN);
    List<Long> cells = ascending.stream().map(Cells::ofDouble).toList();

    assertThat(cells).isSorted().doesNotHaveDuplicates().doesNotContain(NOT_NARROW);
    assertThat(cells.stream().map(Cells::toDouble)).isEqualTo(ascending);
    assertThat(Cells.ofDouble(-0.0)).isEqualTo(Cells.ofDouble(0.0));
    assertThat(Cells.ofDouble(Double.longBitsToDouble(0xFFF8_0000_0000_0001L)))
        .isEqualTo(Cells.ofDouble(Double.NaN));
  }

  @Test
  void timestampsWithOffsetsAreEqualByInstantButKeepTheOffset() {
    OffsetDateTime tokyo = OffsetDateTime.parse("2026-02-07T09:00+09:00");
    Object cell = SqlType.TIMESTAMP_TZ.cell(tokyo);
    Object utc = SqlType.TIMESTAMP_TZ.cell(OffsetDateTime.parse("2026-02-07T00:00Z"));

    assertThat(cell).isEqualTo(utc).hasSameHashCodeAs(utc);
    assertThat(SqlType.TIMESTAMP_TZ.value(cell).toString()).isEqualTo("2026-02-07T09:00+09:00");
  }

  @Test
  void textSortsByCodePointNotByUtf16Unit() {
    assertThat(SqlType.VARCHAR.compare("ｚ", "😀")).isNegative();
    assertThat(SqlType.VARCHAR.compare("😀", "😁")).isNegative();
    assertThat(SqlType.VARCHAR.compare("a", "a ")).isNegative();
  }

  @Test
  void equalVariantsHashAlike() {
    Variant exact = Json.parse("{\"a\": [1, 0.1], \"b\": null}");
    Variant floating = Json.parse("{b: null, a: [1e0, 1e-1]}");

    assertThat(exact).isEqualTo(floating).hasSameHashCodeAs(floating);
    assertThat(StableHash.of(List.of(exact))).isEqualTo(StableHash.of(List.of(floating)));
  }
}
