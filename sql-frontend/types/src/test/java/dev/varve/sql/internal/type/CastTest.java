package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.type.RandomValues.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Casts against models, and their shortcuts against their definitions. */
class CastTest {
  private static final List<SqlType> TEMPORAL =
      List.of(
          SqlType.DATE,
          SqlType.TIMESTAMP_NTZ,
          SqlType.TIMESTAMP_LTZ,
          new SqlType(Kind.TIMESTAMP_NTZ, 0, 0),
          new SqlType(Kind.TIMESTAMP_LTZ, 0, 3),
          new SqlType(Kind.TIMESTAMP_NTZ, 0, 7));

  private static final List<Formats> SESSIONS =
      List.of(
          Formats.DEFAULT,
          Formats.of(ZoneId.of("America/New_York"), Map.of()),
          Formats.of(ZoneOffset.UTC, Map.of(FormatParameter.DATE_INPUT_FORMAT, "YYYY-DD-MM")));

  private final RandomValues random = new RandomValues(2);

  @Test
  void numbersRoundHalfAwayFromZeroOrOverflow() {
    for (int trial = 0; trial < 20_000; trial++) {
      SqlType from = random.numberType();
      SqlType to = random.numberType();
      BigDecimal number = random.number(from);
      BigDecimal rounded = number.setScale(to.scale(), RoundingMode.HALF_UP);
      Object expected =
          rounded.precision() > to.precision() ? ErrorCode.OUT_OF_RANGE : to.cell(rounded);

      assertThat(cast(from, to, from.cell(number), Formats.DEFAULT))
          .as("%s to %s", number, to)
          .isEqualTo(expected);
      assertThat(cast(SqlType.VARCHAR, to, number.toPlainString(), Formats.DEFAULT))
          .as("'%s' to %s", number, to)
          .isEqualTo(expected);
      assertThat(cast(from, SqlType.FLOAT, from.cell(number), Formats.DEFAULT))
          .as("%s", number)
          .isEqualTo(Cells.ofDouble(Double.parseDouble(number.toString())));
    }
  }

  @Test
  void comparingNeverRoundsOrOverflows() {
    for (int trial = 0; trial < 10_000; trial++) {
      SqlType left = random.numberType();
      SqlType right = random.numberType();
      BigDecimal a = random.number(left);
      BigDecimal b = random.number(right);

      assertThat(compare(Value.of(left, a), Value.of(right, b))).isEqualTo(a.compareTo(b));
      assertThat(compare(Value.of(left, a), Value.of(b.toPlainString()))).isEqualTo(a.compareTo(b));
      assertThat(compare(Value.of(left, a), Coercion.beside(left, Value.of(b.toPlainString()))))
          .isEqualTo(a.compareTo(b));
      assertThat(compare(Value.of(Variant.of(a)), Value.of(right, b))).isEqualTo(a.compareTo(b));
    }
  }

  @Test
  void shortcutsBetweenTimesAgreeWithTheDefinition() {
    for (int trial = 0; trial < 20_000; trial++) {
      SqlType from = random.oneOf(TEMPORAL);
      assertAgreement(from, random.oneOf(TEMPORAL), random.cell(from));
    }
  }

  @Test
  void shortcutsFromTextAgreeWithTheDefinitionEvenOnDamagedText() {
    int read = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      SqlType to = random.below(3) == 0 ? random.numberType() : random.oneOf(TEMPORAL);
      StringBuilder text =
          new StringBuilder(
              to.isNumeric()
                  ? random.number(to).toPlainString()
                  : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(random.timestamp())
                      + random.oneOf(List.of("", "Z")));
      switch (random.below(4)) {
        case 0 -> text.setLength(random.below(text.length()));
        case 1 ->
            text.setCharAt(random.below(text.length()), "0369 -:.TZ+٣".charAt(random.below(12)));
        default -> {}
      }
      assertAgreement(SqlType.VARCHAR, to, text.toString());
      read +=
          NarrowCast.choose(SqlType.VARCHAR, to, Formats.DEFAULT)
                      .apply(NOT_NARROW, text.toString(), SqlType.VARCHAR, to)
                  == NOT_NARROW
              ? 0
              : 1;
    }
    assertThat(read).isBetween(5000, 15_000);
  }

  @Test
  void aTimestampSurvivesPrintingAndReading() {
    for (String format :
        List.of(
            "UUUU-MM-DD\"T\"HH24:MI:SS.FF9TZH:TZM",
            "DY, D MMMM UUUU H12:ME:S.FF PM TZHTZM",
            "UUUUMMDDHH24MISSFF9 TZHTZM")) {
      for (int trial = 0; trial < 1000; trial++) {
        OffsetDateTime value =
            random
                .timestamp()
                .withYear(random.below(12_000) - 2000)
                .atOffset(ZoneOffset.ofTotalSeconds((random.below(97) - 48) * 900));

        assertThat(
                Parsing.parse(
                        Printing.print(value, format, Formats.DEFAULT),
                        format,
                        SqlType.TIMESTAMP_TZ,
                        Formats.DEFAULT)
                    .toString())
            .isEqualTo(value.toString());
      }
    }
  }

  private void assertAgreement(SqlType from, SqlType to, Object cell) {
    Formats formats = random.oneOf(SESSIONS);
    Object defined =
        cell == null
            ? null
            : outcome(() -> to.cell(Conversions.convert(from.value(cell), to, formats)));
    assertThat(cast(from, to, cell, formats))
        .as("%s to %s in %s", new Value(from, cell), to, formats.zone())
        .isEqualTo(defined);
  }

  /** Casts a cell both alone and in a column. */
  private static Object cast(SqlType from, SqlType to, Object cell, Formats formats) {
    Object alone = outcome(() -> Cast.of(from, to).apply(cell, formats));
    assertThat(outcome(() -> Cast.of(from, to).apply(Column.repeat(cell, 1), formats).get(0)))
        .isEqualTo(alone);
    return alone;
  }

  private static int compare(Value left, Value right) {
    SqlType type = Coercion.exactComparisonType(left.type(), right.type());
    return Integer.signum(
        type.compare(
            left.castTo(type, Formats.DEFAULT).cell(), right.castTo(type, Formats.DEFAULT).cell()));
  }
}
