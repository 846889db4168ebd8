package dev.varve.testkit.internal.run;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Turns a wall time in one zone into the same instant's wall time in another. */
public record ZoneShift(ZoneId from, ZoneId to) {
  public static final ZoneShift NONE = new ZoneShift(ZoneOffset.UTC, ZoneOffset.UTC);

  public LocalDateTime apply(LocalDateTime time) {
    return from.equals(to) ? time : time.atZone(from).withZoneSameInstant(to).toLocalDateTime();
  }

  /** The same, for an SQL expression. */
  public String sql(String time) {
    return from.equals(to)
        ? time
        : "CONVERT_TIMEZONE('%s', '%s', %s)".formatted(id(from), id(to), time);
  }

  private static String id(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }
}
