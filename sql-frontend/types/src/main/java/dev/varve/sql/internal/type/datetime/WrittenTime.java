package dev.varve.sql.internal.type.datetime;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** A date and time as a text gave them, with an offset if it had one. */
public record WrittenTime(LocalDateTime local, @Nullable ZoneOffset offset) {
  /** The moment meant: at the written offset, or else in the given zone. */
  public ZonedDateTime orIn(ZoneId zone) {
    return local.atZone(offset == null ? zone : offset);
  }
}
