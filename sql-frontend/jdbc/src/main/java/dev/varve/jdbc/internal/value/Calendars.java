package dev.varve.jdbc.internal.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Calendar;

/** The meaning of the calendar that some getters and setters take: only its zone counts. */
public final class Calendars {
  private Calendars() {}

  public static Instant instant(LocalDateTime wallClock, Calendar calendar) {
    return wallClock.atZone(calendar.getTimeZone().toZoneId()).toInstant();
  }

  public static LocalDateTime wallClock(Instant instant, Calendar calendar) {
    return LocalDateTime.ofInstant(instant, calendar.getTimeZone().toZoneId());
  }
}
