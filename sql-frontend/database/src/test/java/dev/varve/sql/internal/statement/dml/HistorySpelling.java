package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.statement.dml.PaperHistory.END;

import dev.varve.sql.internal.statement.dml.PaperHistory.Row;
import dev.varve.sql.internal.statement.dml.PaperHistory.Rules;
import dev.varve.sql.internal.statement.dml.PaperHistory.Value;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * How the table DIM spells the small numbers of a {@link PaperHistory}. Its key is a number and a
 * text, and its instants lie on both sides of the epoch, as close together as their type allows.
 */
record HistorySpelling(String timeType, boolean hasSentinel) {
  private static final String SENTINEL = "'9999-12-31'";

  String createTable(Rules rules) {
    return """
        CREATE TABLE dim (id INT, shop STRING, tier STRING, note STRING, since %1$s, until %1$s,
          PERIOD FOR p (since, until), PRIMARY KEY (id, shop, p WITHOUT OVERLAPS))
        WITH (ties = '%2$s', repeats = '%3$s', open_end = %4$s) CHANGE_TRACKING = TRUE
        """
        .formatted(
            timeType,
            rules.lastWins() ? "last" : "error",
            rules.keepsRepeats() ? "keep" : "merge",
            openEnd());
  }

  String time(int instant) {
    Object time =
        isDaily()
            ? LocalDate.EPOCH.plusDays(instant - END / 2)
            : LocalDate.EPOCH.atStartOfDay().plus(instant - END / 2, ChronoUnit.MICROS);
    return (instant == END ? openEnd() : "'" + time + "'") + "::" + timeType;
  }

  /** The values of ID, SHOP, TIER and NOTE. */
  static String cells(int key, @Nullable Value value) {
    return "%d, '%d', %s, %s"
        .formatted(
            key / 2,
            key % 2,
            text(value == null ? "ignored" : value.tier()),
            text(value == null ? null : value.note()));
  }

  static String keyIs(int key, String separator) {
    return "id = %d%s shop = '%d'".formatted(key / 2, separator, key % 2);
  }

  static String text(@Nullable String text) {
    return text == null ? "NULL" : "'" + text + "'";
  }

  /** The instant in a period column, as its number. */
  String instant(String column) {
    return "IFF(EQUAL_NULL(%1$s, %2$s), %3$d, DATEDIFF(%4$s, %5$s, %1$s))"
        .formatted(column, time(END), END, isDaily() ? "day" : "microsecond", time(0));
  }

  /** A select list that gives rows as {@link #print} does. */
  String select() {
    return "SELECT 2 * id + shop::INT, %s, %s, tier, note"
        .formatted(instant("since"), instant("until"));
  }

  static String print(Row row) {
    return "%d | %d | %d | %s | %s"
        .formatted(row.key(), row.from(), row.to(), row.value().tier(), row.value().note())
        .replace("null", "NULL");
  }

  private boolean isDaily() {
    return timeType.equals("DATE");
  }

  private String openEnd() {
    return hasSentinel ? SENTINEL : "NULL";
  }
}
