package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;

import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.datetime.Epochs;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts one Java value to another SQL type. This is the definition of every cast; {@link
 * NarrowCast} only gets to the same cells sooner.
 */
public final class Conversions {
  private Conversions() {}

  /** The value in a type that it may be cast to. Only JSON's null converts to null. */
  public static @Nullable Object convert(Object value, SqlType to, Formats formats) {
    if (to.kind() == Kind.VARIANT) {
      return Variant.of(value);
    } else if (value instanceof Variant variant) {
      return fromVariant(variant, to, formats);
    } else if (to.kind() == Kind.VARCHAR) {
      return fit(Printing.print(value, formats), to);
    } else if (value instanceof String text) {
      return Parsing.parse(text, to, formats);
    }
    return switch (to.kind()) {
      case BOOLEAN -> value instanceof Boolean ? value : toDecimal(value, to).signum() != 0;
      case NUMBER -> fit(toDecimal(value, to), to);
      case FLOAT -> value instanceof Double ? value : toDecimal(value, to).doubleValue();
      case BINARY -> fit((Binary) value, to);
      default -> toTemporal(value, to, formats);
    };
  }

  /** A number rounded to the scale of a type. It fails if it has too many leading digits. */
  public static BigDecimal fit(BigDecimal number, SqlType type) {
    // Looking at the size first keeps an exponent in the millions from being multiplied out.
    long leadingDigits =
        number.signum() == 0 ? Long.MIN_VALUE : (long) number.precision() - number.scale();
    if (leadingDigits <= type.leadingDigits()) {
      BigDecimal rounded =
          (leadingDigits < -type.scale() ? BigDecimal.ZERO : number)
              .setScale(type.scale(), RoundingMode.HALF_UP);
      if (type.scale() == SqlType.MAX_PRECISION && rounded.compareTo(number) != 0) {
        throw OUT_OF_RANGE.error(
            "%s has too many digits to be compared exactly.", Printing.quote(number));
      }
      if (rounded.precision() <= type.precision()) {
        return rounded;
      }
    }
    throw OUT_OF_RANGE.error("%s is out of range for %s.", Printing.quote(number), type);
  }

  static Object fromEpoch(Instant instant, SqlType to, Formats formats) {
    return Moments.as(to, instant.atZone(to.hasZone() ? formats.zone() : ZoneOffset.UTC));
  }

  private static String fit(String text, SqlType type) {
    if (text.length() > type.precision() && CodePoints.length(text) > type.precision()) {
      throw TEXT_TOO_LONG.error("%s is too long for %s.", CodePoints.quoted(text), type);
    }
    return text;
  }

  private static Binary fit(Binary binary, SqlType type) {
    if (binary.length() > type.precision()) {
      throw TEXT_TOO_LONG.error("%s is too long for %s.", Printing.quote(binary), type);
    }
    return binary;
  }

  private static BigDecimal toDecimal(Object value, SqlType to) {
    if (value instanceof Double number) {
      if (!Double.isFinite(number)) {
        throw INVALID_VALUE.error("%s is not a valid %s.", NumberText.print(number), to.kind());
      }
      // In a comparison, 1e-1 must equal 0.1; a cast shows the binary fraction that is stored.
      return to.precision() > SqlType.MAX_PRECISION
          ? BigDecimal.valueOf(number)
          : new BigDecimal(number);
    }
    return value instanceof Boolean truth ? BigDecimal.valueOf(truth ? 1 : 0) : (BigDecimal) value;
  }

  private static Object toTemporal(Object value, SqlType to, Formats formats) {
    if (value instanceof BigDecimal seconds) {
      return fromEpoch(Epochs.ofSeconds(seconds), to, formats);
    }
    ZonedDateTime moment = Moments.of(value, formats);
    boolean gainsZone =
        to.hasZone() && (value instanceof LocalDate || value instanceof LocalDateTime);
    return Moments.as(to, gainsZone ? moment.toLocalDateTime().atZone(formats.zone()) : moment);
  }

  private static @Nullable Object fromVariant(Variant variant, SqlType to, Formats formats) {
    Variant.Type held = variant.type();
    Object scalar = variant.scalar();
    if (held == Variant.Type.NULL_VALUE) {
      return null;
    } else if (to.kind() == Kind.VARCHAR) {
      return fit(Printing.print(variant, formats), to);
    } else if (to.kind() == Kind.ARRAY) {
      return held == Variant.Type.ARRAY ? variant : Variant.array(List.of(variant));
    } else if (to.kind() == Kind.OBJECT && held == Variant.Type.OBJECT) {
      return variant;
    } else if (to.isTimestamp() && scalar instanceof BigDecimal count) {
      return Moments.as(to, Epochs.ofAnyUnit(count).atZone(formats.zone()));
    } else if (scalar != null && yields(held, to)) {
      return convert(scalar, to, formats);
    }
    throw INVALID_VALUE
        .error("The variant %s cannot be cast to %s.", Printing.quote(variant), to.kind())
        .numbered(SnowflakeError.VARIANT_CAST);
  }

  /** A scalar inside a variant has fewer casts than one outside: a DATE gives no timestamp. */
  private static boolean yields(Variant.Type held, SqlType to) {
    return switch (held) {
      case VARCHAR -> to.kind() != Kind.OBJECT;
      case BOOLEAN -> to.isNumeric() || to.kind() == Kind.BOOLEAN;
      case INTEGER, DECIMAL, DOUBLE -> to.isNumeric();
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> to.isTimestamp();
      default -> held.name().equals(to.kind().name());
    };
  }
}
