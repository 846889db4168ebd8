package dev.varve.sql.internal.type;

import dev.varve.sql.internal.type.number.Unscaled;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;

/**
 * Gives the values of all date and time types one form to calculate with. A TIMESTAMP_LTZ lies in
 * the session's zone and a TIMESTAMP_TZ at its own offset. The types without a zone lie in UTC,
 * where no hour is skipped: a DATE at midnight, and a TIME on the first day of 1970.
 */
public final class Moments {
  private Moments() {}

  public static ZonedDateTime of(Object value, Formats formats) {
    if (value instanceof Instant instant) {
      return instant.atZone(formats.zone());
    } else if (value instanceof OffsetDateTime timestamp) {
      return timestamp.toZonedDateTime();
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay(ZoneOffset.UTC);
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH).atZone(ZoneOffset.UTC);
    }
    return ((LocalDateTime) value).atZone(ZoneOffset.UTC);
  }

  /** What a type keeps of a moment. Digits finer than its scale are cut off. */
  public static Object as(SqlType type, ZonedDateTime moment) {
    long finer = moment.getLong(ChronoField.NANO_OF_SECOND) % Unscaled.powerOfTen(9 - type.scale());
    ZonedDateTime kept = moment.minusNanos(finer);
    return switch (type.kind()) {
      case DATE -> kept.toLocalDate();
      case TIME -> kept.toLocalTime();
      case TIMESTAMP_NTZ -> kept.toLocalDateTime();
      case TIMESTAMP_LTZ -> kept.toInstant();
      case TIMESTAMP_TZ -> kept.toOffsetDateTime();
      default -> throw new IllegalArgumentException(type + " holds no moment");
    };
  }

  /** Whether the session's wall clock shows UTC all year. */
  public static boolean isUtc(Formats formats) {
    return formats.zone().normalized().equals(ZoneOffset.UTC);
  }
}
