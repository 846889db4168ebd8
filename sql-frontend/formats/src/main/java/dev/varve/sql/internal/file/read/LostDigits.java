package dev.varve.sql.internal.file.read;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.raw.RawColumn;
import dev.varve.sql.internal.file.raw.Sample;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds values that a spreadsheet has cut short, by their full twins in another file of the run.
 * They cannot be mended, since not every one need have a twin.
 */
final class LostDigits {
  /** A spreadsheet keeps so many digits of a number. */
  private static final int KEPT_DIGITS = 15;

  /**
   * It shows a number of this many digits with an exponent or a shorter fraction, and saves what it
   * shows.
   */
  private static final int ROUNDED_FROM_DIGITS = 12;

  private static final List<MathContext> ROUNDINGS =
      List.of(
          new MathContext(KEPT_DIGITS),
          new MathContext(KEPT_DIGITS, RoundingMode.DOWN),
          new MathContext(10),
          new MathContext(9),
          new MathContext(6),
          new MathContext(3));
  private static final Pattern CLOCK_PARTS = Pattern.compile("\\d:\\d\\d(:\\d\\d([.,]\\d)?)?");

  private record Found(FileColumn column, Sample value) {}

  private LostDigits() {}

  /** Fails if a number such as 1.23457E+11 is what is left of a longer one in another file. */
  static void refuseInNumbers(List<FileColumn> columns) {
    if (columns.size() == 1 || columns.stream().noneMatch(LostDigits::mayBeInvolved)) {
      return;
    }
    Map<BigDecimal, Found> all = new HashMap<>();
    for (FileColumn column : columns) {
      numbers(column).forEach((number, value) -> all.putIfAbsent(number, new Found(column, value)));
    }
    for (FileColumn column : columns) {
      Map<BigDecimal, Sample> own = numbers(column);
      own.forEach(
          (number, full) -> {
            for (MathContext rounding : ROUNDINGS) {
              BigDecimal rounded = number.round(rounding).stripTrailingZeros();
              Found rest = own.containsKey(rounded) ? null : all.get(rounded);
              if (rest != null && isCutShort(number, rest, rounding.getPrecision())) {
                throw lostDigits(rest.column, rest.value, column, full);
              }
            }
          });
    }
  }

  private static boolean mayBeInvolved(FileColumn column) {
    NumberEvidence numbers = column.profile().numbers;
    int digits = numbers.under(DecimalMark.POINT).mostDigits();
    return numbers.hasExponents()
        || digits > KEPT_DIGITS
        || (numbers.hasFractions() && digits >= ROUNDED_FROM_DIGITS);
  }

  private static boolean isCutShort(BigDecimal full, Found rest, int digits) {
    if (rest.value.text().matches(".*[eE]\\+\\d+")) {
      return full.precision() - full.scale() >= ROUNDED_FROM_DIGITS;
    }
    boolean shown = digits >= 9 && full.scale() > 0 && full.precision() >= ROUNDED_FROM_DIGITS;
    return (digits == KEPT_DIGITS || shown)
        && rest.column.profile().numbers.under(DecimalMark.POINT).mostDigits()
            <= Math.max(digits, 10);
  }

  private static Map<BigDecimal, Sample> numbers(FileColumn column) {
    Map<BigDecimal, Sample> numbers = new LinkedHashMap<>();
    for (Sample value : column.values()) {
      BigDecimal number = DecimalMark.POINT.parse(value.text().replace(',', '.'));
      if (number != null) {
        numbers.putIfAbsent(number.stripTrailingZeros(), value);
      }
    }
    return numbers;
  }

  /** Fails if a file that writes no seconds, say, holds what is left of a time in another file. */
  static void refuseInTimes(List<FileColumn> columns, TimeColumns times) {
    if (columns.size() == 1 || columns.stream().noneMatch(c -> c.profile().dates.hasTimes())) {
      return;
    }
    List<ChronoUnit> units = columns.stream().map(LostDigits::finestUnit).toList();
    FileColumn fine = columns.get(units.indexOf(Collections.min(units)));
    for (int i = 0; i < columns.size(); i++) {
      ChronoUnit unit = units.get(i);
      if (unit == Collections.min(units)
          || columns.get(i).profile().kinds().contains(CellKind.NUMBER)) {
        continue;
      }
      Map<LocalDateTime, Sample> cut = times.values(columns.get(i));
      Map<LocalDateTime, Sample> whole = times.values(fine);
      cut.keySet().removeAll(whole.keySet());
      for (Map.Entry<LocalDateTime, Sample> time : whole.entrySet()) {
        Sample rest = cut.get(time.getKey().truncatedTo(unit));
        if (rest != null) {
          throw lostDigits(columns.get(i), rest, fine, time.getValue());
        }
      }
    }
  }

  private static ChronoUnit finestUnit(FileColumn column) {
    ChronoUnit[] finest = {ChronoUnit.DAYS};
    RawColumn cells = column.file().rows().column(column.field());
    cells.forEachExample(
        (row, count) -> {
          Matcher clock = CLOCK_PARTS.matcher(requireNonNull(cells.text(row)));
          if (clock.find()) {
            ChronoUnit unit =
                clock.group(2) != null
                    ? ChronoUnit.NANOS
                    : clock.group(1) != null ? ChronoUnit.SECONDS : ChronoUnit.MINUTES;
            finest[0] = Collections.min(List.of(finest[0], unit));
          }
        });
    return finest[0];
  }

  private static SqlError lostDigits(
      FileColumn column, Sample rest, FileColumn other, Sample full) {
    return column.fault(
        rest.line(),
        "%s looks like %s at %s, with its last digits lost. Export the file again, %s"
            .formatted(rest, full, other.place(full), column.orText()));
  }
}
