package dev.varve.sql.internal.snapshot.audit;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Moments;
import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Ends that are the last moment of their period, not the first after it. Such an end lasts one
 * unit: the coarsest in which all the starts and ends are whole. So among dates it lasts a day, and
 * both {@code 23:59:59} and {@code 23:59:59.999} reach to midnight.
 */
final class InclusiveEnds {
  private static final ImmutableList<ChronoUnit> UNITS =
      ImmutableList.of(
          ChronoUnit.DAYS,
          ChronoUnit.MINUTES,
          ChronoUnit.SECONDS,
          ChronoUnit.MILLIS,
          ChronoUnit.MICROS);

  private final Periods shown;
  private final SqlType type;
  private final Formats formats;
  private final ChronoUnit unit;

  InclusiveEnds(Periods shown, Formats formats) {
    this.shown = shown;
    this.type = shown.type();
    this.formats = formats;
    if (type.kind() != SqlType.Kind.NUMBER
        && type.kind() != SqlType.Kind.DATE
        && !type.isTimestamp()) {
      throw TYPE_MISMATCH.error(
          "INCLUSIVE needs a period of dates, timestamps or NUMBERs, not %s.", type);
    }
    unit =
        UNITS.stream()
            .filter(
                candidate ->
                    areWhole(shown.starts(), candidate) && areWhole(shown.ends(), candidate))
            .findFirst()
            .orElse(ChronoUnit.NANOS);
  }

  /** The periods, each ending at the first moment after it. */
  Periods exclusive() {
    Object[] ends = new Object[shown.ends().size()];
    Arrays.setAll(
        ends, row -> shown.isOpen(row) ? null : moved(requireNonNull(shown.ends().get(row)), 1));
    return new Periods(type, shown.starts(), Column.of(ends));
  }

  /** How the table would show an exclusive end. */
  Object shown(Object end) {
    return moved(end, -1);
  }

  private Object moved(Object cell, int units) {
    Object value = requireNonNull(type.value(cell));
    return requireNonNull(
        type.cell(
            value instanceof BigDecimal number
                ? number.add(BigDecimal.valueOf(units, type.scale()))
                : Moments.as(type, Moments.of(value, formats).plus(units, unit))));
  }

  private boolean areWhole(Column cells, ChronoUnit candidate) {
    return !type.isTimestamp()
        || IntStream.range(0, cells.size())
            .filter(row -> !cells.isNull(row))
            .mapToObj(row -> Moments.of(requireNonNull(type.value(cells.get(row))), formats))
            .allMatch(time -> time.truncatedTo(candidate).equals(time));
  }
}
