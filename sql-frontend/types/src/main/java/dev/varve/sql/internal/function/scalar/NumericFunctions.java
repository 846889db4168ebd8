package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.REAL;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Parameters.decimal;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.base.Ascii;
import com.google.common.math.BigIntegerMath;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.text.CodePoints;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rounding, powers, angles and bits. StrictMath keeps results the same on every machine. */
final class NumericFunctions {
  /** Rounding to more places than this, before or after the point, changes nothing further. */
  private static final int MOST_PLACES = 400;

  private NumericFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "ROUND" ->
          site -> rounding(site, TEXT.map(NumericFunctions::halves).or(RoundingMode.HALF_UP));
      case "CEIL" -> site -> rounding(site, always(RoundingMode.CEILING));
      case "FLOOR" -> site -> rounding(site, always(RoundingMode.FLOOR));
      case "TRUNC", "TRUNCATE" ->
          site ->
              site.type(0).isTemporal()
                  ? DateParts.trunc(site)
                  : rounding(site, always(RoundingMode.DOWN));
      case "SIGN" ->
          site ->
              site.numeric(0).kind() == Kind.FLOAT
                  ? real(Math::signum)
                  : function(SqlType.number(2, 0), decimal(site.numeric(0)), BigDecimal::signum);
      case "FACTORIAL" -> function(SqlType.number(37, 0), WHOLE, NumericFunctions::factorial);
      case "WIDTH_BUCKET" ->
          site ->
              function(
                  SqlType.INTEGER,
                  exact(site, 0),
                  exact(site, 1),
                  exact(site, 2),
                  WHOLE,
                  NumericFunctions::bucket);
      case "POWER", "POW" ->
          function(
              SqlType.FLOAT,
              REAL,
              REAL,
              (base, exponent) -> defined(name, StrictMath.pow(base, exponent), base, exponent));
      case "SQUARE" -> real(x -> x * x);
      case "SQRT" -> partial(name, StrictMath::sqrt);
      case "CBRT" -> real(StrictMath::cbrt);
      case "EXP" -> real(StrictMath::exp);
      case "LN" -> partial(name, NumericFunctions::logarithm);
      case "LOG" ->
          function(
              SqlType.FLOAT,
              REAL,
              REAL,
              (base, x) ->
                  defined(name, base == 1 ? Double.NaN : logarithm(x) / logarithm(base), base, x));
      case "PI" -> function(SqlType.FLOAT, SETTINGS, settings -> Math.PI);
      case "SIN" -> real(StrictMath::sin);
      case "COS" -> real(StrictMath::cos);
      case "TAN" -> real(StrictMath::tan);
      case "COT" -> real(x -> 1 / StrictMath.tan(x));
      case "ASIN" -> partial(name, StrictMath::asin);
      case "ACOS" -> partial(name, StrictMath::acos);
      case "ATAN" -> real(StrictMath::atan);
      case "ATAN2" -> function(SqlType.FLOAT, REAL, REAL, StrictMath::atan2);
      case "SINH" -> real(StrictMath::sinh);
      case "COSH" -> real(StrictMath::cosh);
      case "TANH" -> real(StrictMath::tanh);
      case "DEGREES" -> real(StrictMath::toDegrees);
      case "RADIANS" -> real(StrictMath::toRadians);
      case "BITAND", "BIT_AND" -> bitwise(BigInteger::and);
      case "BITOR", "BIT_OR" -> bitwise(BigInteger::or);
      case "BITXOR", "BIT_XOR" -> bitwise(BigInteger::xor);
      case "BITNOT", "BIT_NOT" ->
          function(SqlType.INTEGER, bits(), number -> new BigDecimal(number.not()));
      case "BITSHIFTLEFT", "BIT_SHIFTLEFT" ->
          bitwise((number, distance) -> number.shiftLeft(bitIndex(distance)));
      case "BITSHIFTRIGHT", "BIT_SHIFTRIGHT" ->
          bitwise((number, distance) -> number.shiftRight(bitIndex(distance)));
      case "GETBIT" ->
          bitwise((number, index) -> number.shiftRight(bitIndex(index)).and(BigInteger.ONE));
      default -> null;
    };
  }

  /** A literal number of places sets the scale of the result; any other leaves the scale alone. */
  private static Signature rounding(CallSite site, Parameter<RoundingMode> mode) {
    SqlType type = site.numeric(0);
    Parameter<Integer> places =
        WHOLE.or(0L).map(count -> (int) Math.max(-MOST_PLACES, Math.min(count, MOST_PLACES)));
    if (type.kind() == Kind.FLOAT) {
      if (site.name().equals("ROUND") && site.count() == 3) {
        throw site.mismatch(0, "NUMBER to take a rounding mode");
      }
      return function(type, REAL, places, mode, NumericFunctions::round);
    }
    Value literal = site.count() < 2 ? Value.of(0) : site.literal(1);
    int scale = type.scale();
    if (literal != null
        && literal.type().scale() == 0
        && literal.type().kind() == Kind.NUMBER
        && literal.cell() instanceof Long count) {
      scale = (int) Math.max(0, Math.min(count, scale));
    }
    // Rounding up to a power of ten can need any number of leading digits.
    int leadingDigits =
        site.name().equals("ROUND") || site.count() < 2
            ? type.leadingDigits() + 1
            : SqlType.MAX_PRECISION;
    return function(
        Arithmetic.number(leadingDigits, scale),
        decimal(type),
        places,
        mode,
        (number, count, how) -> number.setScale(count, how));
  }

  /** Scales in binary arithmetic, as Snowflake does, so that 1.005 rounds down but 10.005 up. */
  private static double round(double number, int places, RoundingMode mode) {
    double factor = StrictMath.pow(10, Math.abs(places));
    double scaled = places < 0 ? number / factor : number * factor;
    if (!Double.isFinite(scaled) || Math.abs(scaled) >= 0x1p52) {
      return number;
    }
    double whole = new BigDecimal(scaled).setScale(0, mode).doubleValue();
    return whole == 0 ? 0 : places < 0 ? whole * factor : whole / factor;
  }

  private static RoundingMode halves(String name) {
    return switch (Ascii.toUpperCase(name)) {
      case "HALF_AWAY_FROM_ZERO" -> RoundingMode.HALF_UP;
      case "HALF_TO_EVEN" -> RoundingMode.HALF_EVEN;
      default ->
          throw INVALID_ARGUMENT.error(
              "A rounding mode is 'HALF_AWAY_FROM_ZERO' or 'HALF_TO_EVEN', not %s.",
              CodePoints.quoted(name));
    };
  }

  private static Parameter<RoundingMode> always(RoundingMode mode) {
    return SETTINGS.map(settings -> mode);
  }

  /** Equal buckets count from 1. Below the range is bucket 0, and from its end on is one more. */
  private static BigDecimal bucket(
      BigDecimal number, BigDecimal start, BigDecimal end, long buckets) {
    if (buckets < 1 || start.compareTo(end) >= 0) {
      throw INVALID_ARGUMENT.error(
          "WIDTH_BUCKET cannot make %d buckets from %s up to %s.", buckets, start, end);
    }
    BigDecimal count = BigDecimal.valueOf(buckets);
    BigDecimal before =
        number.subtract(start).multiply(count).divide(end.subtract(start), 0, RoundingMode.FLOOR);
    return before.min(count).add(BigDecimal.ONE).max(BigDecimal.ZERO);
  }

  private static Parameter<BigDecimal> exact(CallSite site, int index) {
    SqlType type = site.numeric(index);
    return type.kind() == Kind.NUMBER
        ? decimal(type)
        : REAL.map(
            number -> {
              if (!Double.isFinite(number)) {
                throw INVALID_ARGUMENT.error(
                    "%s needs finite numbers, not %s.", site.name(), NumberText.print(number));
              }
              return BigDecimal.valueOf(number);
            });
  }

  private static BigDecimal factorial(long number) {
    if (number < 0 || number > 33) {
      throw INVALID_ARGUMENT.error("FACTORIAL takes a number from 0 to 33, not %d.", number);
    }
    return new BigDecimal(BigIntegerMath.factorial((int) number));
  }

  private static double logarithm(double number) {
    return number == 0 ? Double.NaN : StrictMath.log(number);
  }

  private static Signature real(DoubleUnaryOperator operator) {
    return function(SqlType.FLOAT, REAL, operator::applyAsDouble);
  }

  /** A function that some numbers lie outside the domain of. */
  private static Signature partial(String name, DoubleUnaryOperator operator) {
    return real(number -> defined(name, operator.applyAsDouble(number), number));
  }

  private static double defined(String name, double result, double... arguments) {
    if (Double.isNaN(result) && Arrays.stream(arguments).noneMatch(Double::isNaN)) {
      throw INVALID_ARGUMENT.error(
          "%s(%s) is not defined.",
          name,
          Arrays.stream(arguments).mapToObj(NumberText::print).collect(Collectors.joining(", ")));
    }
    return result;
  }

  private static Parameter<BigInteger> bits() {
    return decimal(SqlType.INTEGER).map(BigDecimal::toBigInteger);
  }

  private static Signature bitwise(BinaryOperator<BigInteger> operator) {
    return function(
        SqlType.INTEGER, bits(), bits(), (a, b) -> new BigDecimal(operator.apply(a, b)));
  }

  private static int bitIndex(BigInteger index) {
    if (index.signum() < 0 || index.bitLength() > 7) {
      throw INVALID_ARGUMENT.error("Bits are counted from 0 to 127, so there is no bit %d.", index);
    }
    return index.intValue();
  }
}
