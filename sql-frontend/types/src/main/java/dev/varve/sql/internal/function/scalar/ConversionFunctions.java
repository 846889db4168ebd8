package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.OBJECT;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Parsing;
import dev.varve.sql.internal.type.Printing;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The TO_ functions, and the TRY_TO_ functions that give NULL for a value that they cannot read.
 */
final class ConversionFunctions {
  private ConversionFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "TO_CHAR", "TO_VARCHAR" -> ConversionFunctions::toText;
      case "TO_NUMBER",
          "TO_DECIMAL",
          "TO_NUMERIC",
          "TRY_TO_NUMBER",
          "TRY_TO_DECIMAL",
          "TRY_TO_NUMERIC" ->
          ConversionFunctions::toNumber;
      case "TO_DOUBLE", "TRY_TO_DOUBLE" -> site -> withFormat(site, SqlType.FLOAT);
      case "TO_BOOLEAN", "TRY_TO_BOOLEAN" -> site -> cast(site, SqlType.BOOLEAN, SETTINGS);
      case "TO_BINARY", "TRY_TO_BINARY" -> site -> withFormat(site, SqlType.BINARY);
      case "TO_DATE", "DATE", "TRY_TO_DATE" -> site -> withFormat(site, SqlType.DATE);
      case "TIME" -> ConversionFunctions::time;
      case "TO_TIME", "TRY_TO_TIME" -> site -> withFormat(site, SqlType.TIME);
      case "TO_TIMESTAMP", "TO_TIMESTAMP_NTZ", "TRY_TO_TIMESTAMP", "TRY_TO_TIMESTAMP_NTZ" ->
          site -> toTimestamp(site, SqlType.TIMESTAMP_NTZ);
      case "TO_TIMESTAMP_LTZ", "TRY_TO_TIMESTAMP_LTZ" ->
          site -> toTimestamp(site, SqlType.TIMESTAMP_LTZ);
      case "TO_TIMESTAMP_TZ", "TRY_TO_TIMESTAMP_TZ" ->
          site -> toTimestamp(site, SqlType.TIMESTAMP_TZ);
      case "TO_VARIANT" -> function(SqlType.VARIANT, ANY, Variant::of);
      case "TO_OBJECT" -> function(SqlType.OBJECT, OBJECT, object -> object);
      case "TO_ARRAY" ->
          function(
              SqlType.ARRAY,
              ANY,
              SETTINGS,
              (value, settings) -> Conversions.convert(Variant.of(value), SqlType.ARRAY, settings));
      default -> null;
    };
  }

  private static Signature toText(CallSite site) {
    site.requireCount(1, 2);
    SqlType type = site.type(0);
    if (site.count() == 1) {
      return cast(site, SqlType.VARCHAR, SETTINGS);
    } else if (!type.isNumeric()
        && !type.isTemporal()
        && type.kind() != Kind.BINARY
        && type.kind() != Kind.NULL) {
      throw site.mismatch(0, "a number, date, time or binary string to take a format");
    }
    return function(SqlType.VARCHAR, ANY, TEXT, SETTINGS, Printing::print);
  }

  private static Signature time(CallSite site) {
    if (site.count() == 2) {
      throw TYPE_MISMATCH.error("TIME takes no format. Use TO_TIME.");
    }
    site.requireCount(1, 1);
    return cast(site, SqlType.TIME, SETTINGS);
  }

  private static Signature toNumber(CallSite site) {
    boolean formatted = site.type(1).kind() == Kind.VARCHAR;
    SqlType type = numberType(site, formatted ? 2 : 1);
    Parameter<FunctionContext> rest = digits().and(SETTINGS, (digits, settings) -> settings);
    return formatted ? parse(site, type, rest) : cast(site, type, rest);
  }

  /** The type that an optional precision at this index, and an optional scale after it, name. */
  static SqlType numberType(CallSite site, int index) {
    int precision = site.literalInteger(index, 1, SqlType.MAX_PRECISION, SqlType.MAX_PRECISION);
    return SqlType.number(
        precision,
        site.literalInteger(index + 1, 0, Math.min(precision, SqlType.MAX_PRECISION - 1), 0));
  }

  /** Takes the arguments that {@link #numberType} has read. */
  static Parameter<?> digits() {
    return Parameter.sequence(List.of(WHOLE.or(0L), WHOLE.or(0L)));
  }

  /** A number counts seconds since 1970, or with a scale of 3 milliseconds, and so on. */
  private static Signature toTimestamp(CallSite site, SqlType type) {
    if (site.type(1).kind() != Kind.NUMBER) {
      return withFormat(site, type);
    }
    int scale = site.literalInteger(1, 0, 9, 0);
    SqlType count =
        site.type(0).kind() == Kind.NUMBER
            ? site.type(0)
            : SqlType.number(SqlType.MAX_PRECISION, 9);
    return function(
        type,
        Parameters.decimal(count),
        WHOLE,
        SETTINGS,
        (number, written, settings) ->
            Conversions.convert(number.movePointLeft(scale), type, settings));
  }

  private static Signature withFormat(CallSite site, SqlType type) {
    site.requireCount(1, 2);
    return site.count() == 1 ? cast(site, type, SETTINGS) : parse(site, type, SETTINGS);
  }

  /** Casts the first argument; {@code rest} takes the others. */
  private static Signature cast(CallSite site, SqlType type, Parameter<FunctionContext> rest) {
    SqlType from = site.type(0);
    if (!tries(site) && site.count() == 1 && Coercion.isImplicit(from, type)) {
      // The caller casts the argument, a whole column at a time.
      return function(type, Parameters.of(type, Object.class), value -> value).narrow(cell -> cell);
    }
    Cast cast = tries(site) ? Cast.tryOf(from, type) : Cast.of(from, type);
    return function(
        type, ANY, rest, (value, settings) -> type.value(cast.apply(from.cell(value), settings)));
  }

  /**
   * Reads the first argument in the format that the second gives; {@code rest} takes the others.
   */
  private static Signature parse(CallSite site, SqlType type, Parameter<FunctionContext> rest) {
    if (site.type(0).isTemporal() || site.type(0).kind() == Kind.BOOLEAN) {
      throw site.mismatch(0, "text to take a format");
    }
    boolean tries = tries(site);
    return function(
        type,
        TEXT,
        TEXT,
        rest,
        (text, format, settings) -> {
          Supplier<Object> parse = () -> Parsing.parse(text, format, type, settings);
          return tries ? Cast.attempt(parse) : parse.get();
        });
  }

  private static boolean tries(CallSite site) {
    return site.name().startsWith("TRY_");
  }
}
