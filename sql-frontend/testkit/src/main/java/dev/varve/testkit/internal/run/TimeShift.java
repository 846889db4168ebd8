package dev.varve.testkit.internal.run;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Turns a wall time in one zone into the same instant's wall time in another, and then adds some
 * days.
 */
public record TimeShift(ZoneId from, ZoneId to, int days) {
  public static final TimeShift NONE = ofDays(0);

  public static TimeShift ofDays(int days) {
    return new TimeShift(ZoneOffset.UTC, ZoneOffset.UTC, days);
  }

  public LocalDateTime apply(LocalDateTime time) {
    LocalDateTime wall =
        from.equals(to) ? time : time.atZone(from).withZoneSameInstant(to).toLocalDateTime();
    return wall.plusDays(days);
  }

  /** The same, for an SQL expression. */
  public String sql(String time) {
    String wall =
        from.equals(to)
            ? time
            : "CONVERT_TIMEZONE('%s', '%s', %s)".formatted(id(from), id(to), time);
    return days == 0 ? wall : "DATEADD(day, " + days + ", " + wall + ")";
  }

  private static String id(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }
}
