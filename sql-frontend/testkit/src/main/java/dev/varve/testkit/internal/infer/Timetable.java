package dev.varve.testkit.internal.infer;

import dev.varve.testkit.internal.table.Kind;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When the batches of an experiment happen and are loaded. The two differ, in the time of day and
 * if possible in the day, so that a target's times show which of them they follow.
 */
record Timetable(LocalDateTime first, Duration gap, Duration lag) {
  /** The most telling first. The others suit a short look-back and a short retention. */
  static List<Timetable> after(LocalDateTime start) {
    LocalDateTime midnight = start.plusDays(1).truncatedTo(ChronoUnit.DAYS);
    LocalDateTime afternoon = midnight.plusDays(2).withHour(15).withMinute(40);
    return List.of(
        new Timetable(afternoon, Duration.ofDays(3), Duration.ofMinutes(26 * 60 + 7)),
        new Timetable(afternoon, Duration.ofDays(3), Duration.ofMinutes(7)),
        new Timetable(start.plusMinutes(100), Duration.ofHours(2), Duration.ofMinutes(7)));
  }

  LocalDateTime load(int batch) {
    return first.plus(gap.multipliedBy(batch));
  }

  LocalDateTime event(int batch) {
    return load(batch).minus(lag);
  }

  /** Whether a cell is a time that no experiment comes near, as the end of an open row is. */
  boolean isFarFuture(@Nullable Object cell) {
    return Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime time
        && time.isAfter(first.plusYears(2));
  }

  boolean isFarPast(@Nullable Object cell) {
    return Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime time
        && time.isBefore(first.minusDays(4));
  }

  boolean isNear(@Nullable Object cell) {
    return Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime
        && !isFarFuture(cell)
        && !isFarPast(cell);
  }
}
