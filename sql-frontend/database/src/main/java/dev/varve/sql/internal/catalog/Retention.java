package dev.varve.sql.internal.catalog;

import com.google.common.collect.Comparators;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a table's past is kept. What is not set is inherited from the schema, then the database.
 *
 * @param days DATA_RETENTION_TIME_IN_DAYS
 * @param extensionDays MAX_DATA_EXTENSION_TIME_IN_DAYS
 */
public record Retention(@Nullable Integer days, @Nullable Integer extensionDays) {
  public static final Retention INHERITED = new Retention(null, null);

  private static final int DEFAULT_DAYS = 1;
  private static final int DEFAULT_EXTENSION_DAYS = 14;

  /** How far back time travel, CHANGES and UNDROP reach. */
  public Duration forTimeTravel() {
    return Duration.ofDays(days == null ? DEFAULT_DAYS : days);
  }

  /** How long a stream or a dynamic table may leave changes unread. */
  public Duration forReaders() {
    return Comparators.max(forTimeTravel(), extension());
  }

  /** How long the past is kept for an unread stream, if that is longer than for time travel. */
  public Duration extension() {
    return Duration.ofDays(extensionDays == null ? DEFAULT_EXTENSION_DAYS : extensionDays);
  }

  Retention within(Retention parent) {
    return new Retention(
        days == null ? parent.days : days,
        extensionDays == null ? parent.extensionDays : extensionDays);
  }
}
