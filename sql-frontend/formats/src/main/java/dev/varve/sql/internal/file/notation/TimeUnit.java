package dev.varve.sql.internal.file.notation;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a number counts, where it stands for a time: since 1970 in UTC, or a spreadsheet's days. */
public enum TimeUnit {
  SECONDS(0),
  MILLISECONDS(3),
  MICROSECONDS(6),
  NANOSECONDS(9),
  SPREADSHEET(0);

  private static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);
  private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(253_402_300_800L);
  private static final BigDecimal SPREADSHEET_1970 =
      BigDecimal.valueOf(-LocalDate.of(1899, 12, 30).toEpochDay());

  private final int digits;

  TimeUnit(int digits) {
    this.digits = digits;
  }

  /** The name as an option's value. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The time, or null if the text is no number, is out of range or is finer than a nanosecond. */
  public @Nullable DateText time(String text) {
    BigDecimal count = DecimalMark.POINT.parse(text.replace(',', '.'));
    if (count == null) {
      return null;
    }
    // A spreadsheet's fraction of a day is a rounded number of seconds.
    BigDecimal seconds =
        this == SPREADSHEET
            ? count
                .subtract(SPREADSHEET_1970)
                .multiply(SECONDS_A_DAY)
                .setScale(0, RoundingMode.HALF_UP)
            : count.movePointLeft(digits);
    if (seconds.abs().compareTo(YEAR_10000) >= 0 || seconds.stripTrailingZeros().scale() > 9) {
      return null;
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    int nanos = seconds.subtract(whole).movePointRight(9).intValue();
    LocalDateTime time = LocalDateTime.ofEpochSecond(whole.longValue(), nanos, ZoneOffset.UTC);
    return this == SPREADSHEET
        ? new DateText(time.toLocalDate(), count.scale() > 0 ? time.toLocalTime() : null, null)
        : new DateText(time.toLocalDate(), time.toLocalTime(), ZoneOffset.UTC);
  }
}
