package dev.varve.sql.internal.parser;

import java.util.List;
import java.util.Set;

/** The few facts about type names that reading them needs. */
final class TypeWords {
  /** The words that may continue a type's name. */
  static final List<List<String>> SUFFIXES =
      List.of(
          List.of("PRECISION"),
          List.of("VARYING"),
          List.of("WITH", "TIME", "ZONE"),
          List.of("WITH", "LOCAL", "TIME", "ZONE"),
          List.of("WITHOUT", "TIME", "ZONE"));

  private static final Set<String> LITERAL_TYPES =
      Set.of(
          "DATE",
          "TIME",
          "TIMESTAMP",
          "DATETIME",
          "TIMESTAMP_NTZ",
          "TIMESTAMP_LTZ",
          "TIMESTAMP_TZ",
          "TIMESTAMPNTZ",
          "TIMESTAMPLTZ",
          "TIMESTAMPTZ");
  private static final Set<String> INTERVAL_UNITS =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAY",
          "HOUR",
          "MINUTE",
          "SECOND",
          "MILLISECOND",
          "MICROSECOND",
          "NANOSECOND");

  private TypeWords() {}

  /** Whether the word, followed by a string, is a literal of that type. */
  static boolean startsLiteral(String word) {
    return LITERAL_TYPES.contains(word);
  }

  static boolean isIntervalUnit(String word) {
    return INTERVAL_UNITS.contains(
        word.endsWith("S") ? word.substring(0, word.length() - 1) : word);
  }

  /** PRECISION and VARYING are aliases unless they follow the words that they belong to. */
  static boolean mayFollow(String previous, List<String> suffix) {
    return switch (suffix.get(0)) {
      case "PRECISION" -> previous.equals("DOUBLE");
      case "VARYING" -> previous.contains("CHAR");
      default -> true;
    };
  }
}
