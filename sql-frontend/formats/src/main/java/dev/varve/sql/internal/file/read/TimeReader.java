package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.notation.TimeUnit;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.Sample;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the fields of one column into cells of DATE or of a timestamp type. */
final class TimeReader {
  private final FileColumn column;
  private final SqlType type;
  private final Formats formats;
  private final Optional<TimeUnit> unit;
  private final Optional<ZoneId> zone;
  private final Cast fromLocal;
  private final Cast fromOffset;

  /** Null where a format is stated, which then decides alone. */
  private final @Nullable DateOrder order;

  TimeReader(FileColumn column, SqlType type, Formats formats) {
    this.column = column;
    this.type = type;
    this.formats = formats;
    this.unit = column.options().timeUnit();
    this.zone = column.options().timeZone();
    this.fromLocal = Cast.of(SqlType.TIMESTAMP_NTZ, type);
    this.fromOffset = Cast.of(SqlType.TIMESTAMP_TZ, type);
    FormatParameter format =
        type.isTimestamp()
            ? FormatParameter.TIMESTAMP_INPUT_FORMAT
            : FormatParameter.DATE_INPUT_FORMAT;
    this.order = formats.parameter(format).equalsIgnoreCase("AUTO") ? column.dateOrder() : null;
  }

  @Nullable Object read(String text) {
    if (order == null) {
      return Cast.of(SqlType.VARCHAR, type).apply(text, formats);
    }
    DateText written = column.evidence().dates.parse(text, order);
    written = written == null ? fromNumber(text) : written;
    if (written == null) {
      throw noTime(text, order);
    }
    LocalDateTime local =
        written.date().atTime(Objects.requireNonNullElse(written.time(), LocalTime.MIDNIGHT));
    ZoneOffset offset = written.offset();
    if (offset == null && zone.isEmpty()) {
      return fromLocal.apply(SqlType.TIMESTAMP_NTZ.cell(local), formats);
    }
    OffsetDateTime time =
        offset == null ? local.atZone(zone.get()).toOffsetDateTime() : local.atOffset(offset);
    return fromOffset.apply(SqlType.TIMESTAMP_TZ.cell(time), formats);
  }

  /** A count of the stated unit, or else a date without separators. */
  private @Nullable DateText fromNumber(String text) {
    if (unit.isPresent()) {
      BigDecimal count = DecimalMark.POINT.parse(text.replace(',', '.'));
      return count == null ? null : unit.get().time(count);
    }
    if (!text.matches("(19|2\\d|99)\\d{6}")) {
      return null;
    }
    String iso = text.substring(0, 4) + "-" + text.substring(4, 6) + "-" + text.substring(6);
    return DateText.parse(iso, DateOrder.YMD, /* shortYears= */ false);
  }

  private SqlError noTime(String text, DateOrder tried) {
    ReadOptions options = column.options();
    String value = Sample.quoted(text);
    if (unit.isEmpty() && DecimalMark.isNumber(text)) {
      int digits = text.split("[.,]", 2)[0].length();
      String likely =
          digits <= 5
              ? "spreadsheet"
              : digits <= 11 ? "seconds" : digits <= 14 ? "milliseconds" : "microseconds";
      return BAD_FILE.error(
          "%s is a number, not a date or time. Say what it counts, as in %s.",
          value, options.spell(ReadOption.TIME_UNIT, likely));
    }
    for (DateOrder other : DateOrder.values()) {
      if (DateText.parse(text, other, /* shortYears= */ true) != null) {
        return options.has(ReadOption.DATE_ORDER) || DateText.parse(text, other, false) != null
            ? BAD_FILE.error("%s is not a date in the order %s, as the others are.", value, tried)
            : BAD_FILE.error(
                "%s has a year of two digits. Give the order of its parts, as in %s.",
                value, options.spell(ReadOption.DATE_ORDER, "dmy"));
      }
    }
    return BAD_FILE.error("%s is not a date or time, such as 2026-01-31 09:30:00.", value);
  }
}
