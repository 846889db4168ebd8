package dev.varve.cli.internal.timeline;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the cells of a period on one scale: local time, or UTC if there is a zone. */
public final class Instants {
  private static final int FAR_YEAR = 2900;

  private Instants() {}

  /** The time in a cell, or null for NULL. */
  static @Nullable LocalDateTime at(PrintedRows rows, int row, int column) {
    Object cell = rows.cells().column(column).get(row);
    return cell == null ? null : of(rows.type(column), cell);
  }

  public static LocalDateTime of(SqlType type, Object cell) {
    Object value = Objects.requireNonNull(type.value(cell));
    return switch (type.kind()) {
      case DATE -> ((LocalDate) value).atStartOfDay();
      case TIMESTAMP_LTZ -> LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC);
      case TIMESTAMP_TZ ->
          LocalDateTime.ofInstant(((OffsetDateTime) value).toInstant(), ZoneOffset.UTC);
      default -> (LocalDateTime) value;
    };
  }

  /** The cell of an option's time, which must be no finer than the period is. */
  public static long cell(SqlType type, LocalDateTime time, String option) {
    Object value =
        switch (type.kind()) {
          case DATE -> time.toLocalDate();
          case TIMESTAMP_LTZ -> time.toInstant(ZoneOffset.UTC);
          default -> time;
        };
    if (type.cell(value) instanceof Long cell && of(type, cell).equals(time)) {
      return cell;
    }
    throw new BadInput(
        "%s is too fine: the times here are whole %s.",
        option, type.isTimestamp() ? "microseconds" : "days");
  }

  public static boolean isWholeDay(LocalDateTime time) {
    return time.toLocalTime().equals(LocalTime.MIDNIGHT);
  }

  /** Whether a time is so late that it can only stand for "never". */
  public static boolean isFarOff(LocalDateTime time) {
    return time.getYear() >= FAR_YEAR;
  }
}
