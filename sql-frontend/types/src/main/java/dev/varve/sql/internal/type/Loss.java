package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.datetime.Epochs;
import dev.varve.sql.internal.type.datetime.IsoText;
import dev.varve.sql.internal.type.datetime.WrittenTime;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.number.Unscaled;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that a cast does not keep whole: it rounds digits away, or drops a time of day or an
 * offset. A value is kept whole if it can be told from what the cast made of it.
 */
public record Loss(Value given, Value kept) {
  /** The first loss among cells that all convert. */
  public static Optional<Loss> first(SqlType from, Column cells, SqlType to, Formats formats) {
    return first(from, cells, to, Cast.of(from, to).apply(cells, formats), formats);
  }

  /** The first loss among cells that have been cast already. */
  public static Optional<Loss> first(
      SqlType from, Column cells, SqlType to, Column converted, Formats formats) {
    if (!isPossible(from, to)) {
      return Optional.empty();
    }
    for (int row = 0; row < cells.size(); row++) {
      if (converted.isNull(row)
          || isPlainlyKept(cells.wide(row), to, converted.narrow(row), formats)) {
        continue;
      }
      Value given = new Value(from, cells.get(row));
      Value kept = new Value(to, converted.get(row));
      if (!isKept(requireNonNull(given.value()), requireNonNull(kept.value()), to, formats)) {
        return Optional.of(new Loss(given, kept));
      }
    }
    return Optional.empty();
  }

  /** Like {@link #first}, for times that only order rows: an instant needs no offset. */
  public static Optional<Loss> firstAmongTimes(
      SqlType from, Column cells, SqlType to, Column converted, Formats formats) {
    Optional<Loss> loss = first(from, cells, to, converted, formats);
    if (loss.isEmpty() || to.kind() != Kind.TIMESTAMP_LTZ) {
      return loss;
    }
    return first(from, cells, new SqlType(Kind.TIMESTAMP_TZ, 0, to.scale()), formats)
        .map(found -> new Loss(found.given, found.kept.castTo(to, formats)));
  }

  private static boolean isPossible(SqlType from, SqlType to) {
    if (from.kind() == to.kind()) {
      return from.scale() > to.scale();
    }
    return switch (to.kind()) {
      case BOOLEAN, NUMBER, FLOAT, TIME, DATE, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          from.kind() != Kind.NULL;
      case TIMESTAMP_NTZ -> from.kind() != Kind.NULL && from.kind() != Kind.DATE;
      case VARCHAR -> from.kind() == Kind.FLOAT || from.kind() == Kind.VARIANT || from.isTemporal();
      default -> false;
    };
  }

  /** Spares the commonest text, an ISO date or timestamp, a second parse. */
  private static boolean isPlainlyKept(
      @Nullable Object cell, SqlType to, long converted, Formats formats) {
    if (!(cell instanceof String text)
        || converted == NOT_NARROW
        || (text.endsWith("Z") && !Moments.isUtc(formats))) {
      return false;
    }
    return to.kind() == Kind.DATE
        ? IsoText.epochMicros(text) == converted * Cells.MICROS_PER_DAY
        : to.isTimestamp() && IsoText.epochMicros(text) == converted;
  }

  private static boolean isKept(Object given, Object kept, SqlType to, Formats formats) {
    if (given instanceof Variant variant) {
      Object scalar = variant.scalar();
      if (scalar instanceof BigDecimal count && to.isTimestamp()) {
        return isSameEpoch(Epochs.ofAnyUnit(count), to);
      }
      return scalar == null || isKept(scalar, kept, to, formats);
    } else if (kept instanceof String text) {
      return readsBack(text, given, formats);
    } else if (given instanceof String text) {
      return isKept(spelled(text, kept, to, formats), kept, to, formats);
    } else if (given instanceof BigDecimal number) {
      return to.isTemporal()
          ? isSameEpoch(Epochs.ofSeconds(number), to)
          : isSameNumber(number, kept);
    } else if (given instanceof Double number) {
      return kept instanceof Boolean
          ? number == 0 || number == 1
          : number.equals(((Number) kept).doubleValue());
    }
    return given instanceof Boolean || isSameTime(given, kept, formats);
  }

  /** All that a text says, as the value of a type that holds it. */
  private static Object spelled(String text, Object kept, SqlType to, Formats formats) {
    if (to.isNumeric()) {
      return requireNonNullElse(NumberText.parse(text), kept);
    } else if (!to.isTemporal()) {
      return kept;
    }
    WrittenTime written = Parsing.written(text, to, formats);
    if (written == null) {
      return requireNonNull(
          Conversions.convert(
              text, to.kind() == Kind.DATE ? SqlType.TIMESTAMP_NTZ : to.widened(), formats));
    } else if (to.kind() == Kind.TIME) {
      return written.local().toLocalTime();
    }
    return written.offset() == null ? written.local() : written.local().atOffset(written.offset());
  }

  /** Whether the text of a FLOAT or a time has all its digits. Other values always print whole. */
  private static boolean readsBack(String text, Object given, Formats formats) {
    if (!(given instanceof Double || given instanceof Temporal)) {
      return true;
    }
    SqlType type = Value.of(given).type();
    return Stream.of(
            "AUTO",
            Parsing.inputFormat(type, formats),
            given instanceof Temporal ? Printing.outputFormat(given, formats) : "AUTO")
        .anyMatch(
            format -> given.equals(Cast.attempt(() -> Parsing.parse(text, format, type, formats))));
  }

  private static boolean isSameNumber(BigDecimal number, Object kept) {
    if (kept instanceof Double approximation) {
      // 0.1 is kept, as its nearest FLOAT is 0.1 again when rounded to one digit.
      MathContext digits = new MathContext(number.stripTrailingZeros().precision());
      return Double.isFinite(approximation)
          && new BigDecimal(approximation).round(digits).compareTo(number) == 0;
    }
    return number.compareTo(
            kept instanceof Boolean truth ? BigDecimal.valueOf(truth ? 1 : 0) : (BigDecimal) kept)
        == 0;
  }

  private static boolean isSameEpoch(Instant instant, SqlType to) {
    return instant.getLong(ChronoField.NANO_OF_SECOND) % Unscaled.powerOfTen(9 - to.scale()) == 0;
  }

  /** A time without a zone is in the session's, so that zone's offset is no loss. */
  private static boolean isSameTime(Object given, Object kept, Formats formats) {
    Object back = kept instanceof LocalDate day ? day.atStartOfDay() : kept;
    if (kept instanceof LocalTime) {
      return given.equals(kept);
    }
    SqlType type = Value.of(given).type();
    return given.equals(Conversions.convert(back, type, formats));
  }

  @Override
  public String toString() {
    return given + " would become " + kept + " as a " + kept.type();
  }
}
