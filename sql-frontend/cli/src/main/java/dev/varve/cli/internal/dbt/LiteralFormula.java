package dev.varve.cli.internal.dbt;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds how a part of a literal was made from a value, given both in several recordings. */
final class LiteralFormula {
  /** A way to print a time, for Java and for Snowflake, and the finest unit that it shows. */
  private record Layout(DateTimeFormatter parser, String sql) {
    static Layout of(String sql) {
      String pattern =
          sql.replace("YYYY", "uuuu")
              .replace("DD", "dd")
              .replace("HH24", "HH")
              .replace("MI", "mm")
              .replace("SS", "ss")
              .replace(".FF6", "[.SSSSSS]") // Python leaves out a fraction of zero.
              .replace("FF3", "SSS")
              .replace('"', '\'');
      return new Layout(
          new DateTimeFormatterBuilder()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
              .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
              .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
              .toFormatter(Locale.ROOT),
          sql);
    }

    Optional<LocalDateTime> parse(String text) {
      try {
        return Optional.of(LocalDateTime.parse(text, parser));
      } catch (DateTimeParseException e) {
        return Optional.empty();
      }
    }
  }

  /** The parts of a literal that a formula may have made: times and numbers. */
  static final Pattern VALUE =
      Pattern.compile(
          "\\d{4}[-/]\\d\\d[-/]\\d\\d(?:[ T]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)?|\\d+(?:\\.\\d+)?");

  private static final List<Layout> LAYOUTS =
      Stream.concat(
              Stream.of("YYYY-MM-DD", "YYYY/MM/DD", "YYYYMMDD", "YYYYMM", "YYYY"),
              Stream.of("YYYY-MM-DD ", "YYYY-MM-DD\"T\"", "YYYY/MM/DD ")
                  .flatMap(
                      date ->
                          Stream.of("", ":SS", ":SS.FF3", ":SS.FF6")
                              .map(seconds -> date + "HH24:MI" + seconds)))
          .map(Layout::of)
          .toList();

  private static final Map<String, UnaryOperator<LocalDateTime>> TRUNCATIONS =
      ImmutableMap.of(
          "microsecond", time -> time,
          "millisecond", time -> time.truncatedTo(ChronoUnit.MILLIS),
          "second", time -> time.truncatedTo(ChronoUnit.SECONDS),
          "minute", time -> time.truncatedTo(ChronoUnit.MINUTES),
          "hour", time -> time.truncatedTo(ChronoUnit.HOURS),
          "day", time -> time.toLocalDate().atStartOfDay(),
          "month", time -> time.toLocalDate().withDayOfMonth(1).atStartOfDay(),
          "year", time -> time.toLocalDate().withDayOfYear(1).atStartOfDay());

  private LiteralFormula() {}

  /**
   * SQL for texts that are a time cut to some unit, moved by a fixed amount, and printed.
   *
   * @param origin SQL for the time
   */
  static Optional<String> ofTime(List<String> texts, List<LocalDateTime> times, String origin) {
    for (Layout layout : LAYOUTS) {
      List<LocalDateTime> shown =
          texts.stream().flatMap(one -> layout.parse(one).stream()).toList();
      if (shown.size() < texts.size()) {
        continue;
      }
      for (Map.Entry<String, UnaryOperator<LocalDateTime>> unit : TRUNCATIONS.entrySet()) {
        Optional<Duration> shift =
            only(
                Streams.zip(
                    times.stream().map(unit.getValue()), shown.stream(), Duration::between));
        if (shift.isPresent() && shift.get().toNanosPart() == 0) {
          String time = "DATE_TRUNC(%s, %s)".formatted(unit.getKey(), origin);
          if (!shift.get().isZero()) {
            time = "DATEADD(second, %s, %s)".formatted(shift.get().toSeconds(), time);
          }
          return Optional.of("TO_CHAR(%s, '%s')".formatted(time, layout.sql()));
        }
      }
    }
    return Optional.empty();
  }

  /** SQL for texts that are a number plus a fixed amount. */
  static Optional<String> ofNumber(List<String> texts, List<BigDecimal> numbers, String origin) {
    if (!texts.stream().allMatch(SqlTokens::isNumber)) {
      return Optional.empty();
    }
    return only(Streams.zip(
            texts.stream().map(BigDecimal::new),
            numbers.stream(),
            (shown, number) -> shown.subtract(number).stripTrailingZeros()))
        .map(shift -> "TO_CHAR(%s + %s)".formatted(origin, shift.toPlainString()));
  }

  private static <T> Optional<T> only(Stream<T> values) {
    List<T> distinct = values.distinct().toList();
    return distinct.size() == 1 ? Optional.of(distinct.get(0)) : Optional.empty();
  }
}
