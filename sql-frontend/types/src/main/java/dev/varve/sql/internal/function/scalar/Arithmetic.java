package dev.varve.sql.internal.function.scalar;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.function.scalar.Parameters.REAL;
import static dev.varve.sql.internal.function.scalar.Parameters.decimal;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Cells;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.number.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. Fixed-point operands give an exact result of a scale that they fix. */
final class Arithmetic {
  /** Products and quotients gain digits after the point only up to this scale. */
  private static final int SCALE_THRESHOLD = 12;

  private Arithmetic() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "+" -> site -> hasTemporal(site) ? DateArithmetic.plus(site) : sum(site, 1);
      case "-" -> site -> hasTemporal(site) ? DateArithmetic.minus(site) : sum(site, -1);
      case "*" -> Arithmetic::product;
      case "/" -> site -> quotient(site, /* zeroGivesZero= */ false, /* nullIsZero= */ false);
      case "DIV0" -> site -> quotient(site, /* zeroGivesZero= */ true, /* nullIsZero= */ false);
      case "DIV0NULL" -> site -> quotient(site, /* zeroGivesZero= */ true, /* nullIsZero= */ true);
      case "%", "MOD" -> Arithmetic::remainder;
      case "NEGATE" -> site -> unary(site, x -> -x, BigDecimal::negate, x -> -x);
      case "ABS" -> site -> unary(site, Math::abs, BigDecimal::abs, Math::abs);
      default -> null;
    };
  }

  private static Signature sum(CallSite site, int sign) {
    if (isFloat(site)) {
      return onFloats((a, b) -> a + sign * b);
    }
    SqlType left = site.operand(0);
    SqlType right = site.operand(1);
    int scale = Math.max(left.scale(), right.scale());
    SqlType result = number(Math.max(left.leadingDigits(), right.leadingDigits()) + 1, scale);
    int leftShift = scale - left.scale();
    int rightShift = scale - right.scale();
    return function(
            result, decimal(left), decimal(right), (a, b) -> sign > 0 ? a.add(b) : a.subtract(b))
        .narrow(
            (a, b) ->
                Unscaled.add(
                    Unscaled.rescale(a, leftShift), Unscaled.rescale(sign * b, rightShift)));
  }

  private static Signature product(CallSite site) {
    if (isFloat(site)) {
      return onFloats((a, b) -> a * b);
    }
    SqlType left = site.operand(0);
    SqlType right = site.operand(1);
    int exactScale = left.scale() + right.scale();
    int scale =
        Math.min(exactScale, Math.max(SCALE_THRESHOLD, Math.max(left.scale(), right.scale())));
    SqlType result = number(left.leadingDigits() + right.leadingDigits(), scale);
    return function(result, decimal(left), decimal(right), BigDecimal::multiply)
        .narrow(
            (a, b) ->
                Unscaled.within(
                    Unscaled.rescale(Unscaled.multiply(a, b), scale - exactScale),
                    result.precision()));
  }

  private static Signature quotient(CallSite site, boolean zeroGivesZero, boolean nullIsZero) {
    if (isFloat(site)) {
      return function(
          SqlType.FLOAT,
          REAL,
          nullIsZero ? REAL.whenNull(0.0) : REAL,
          (a, b) -> b != 0 ? a / b : byZero(a, zeroGivesZero).doubleValue());
    }
    SqlType left = site.operand(0);
    SqlType right = site.operand(1);
    int scale = Math.max(left.scale(), Math.min(left.scale() + 6, SCALE_THRESHOLD));
    SqlType result = number(left.leadingDigits() + right.scale(), scale);
    int shift = scale - left.scale() + right.scale();
    return function(
            result,
            decimal(left),
            nullIsZero ? decimal(right).whenNull(BigDecimal.ZERO) : decimal(right),
            (a, b) ->
                b.signum() != 0
                    ? a.divide(b, scale, RoundingMode.HALF_UP)
                    : byZero(a, zeroGivesZero))
        .narrow((a, b) -> Unscaled.divide(Unscaled.rescale(a, shift), b));
  }

  private static Signature remainder(CallSite site) {
    if (isFloat(site)) {
      return function(
          SqlType.FLOAT, REAL, REAL, (a, b) -> b != 0 ? a % b : byZero(a, false).doubleValue());
    }
    SqlType left = site.operand(0);
    SqlType right = site.operand(1);
    SqlType result = Coercion.commonType(List.of(left, right));
    Signature general =
        function(
            result,
            decimal(left),
            decimal(right),
            (a, b) -> b.signum() != 0 ? a.remainder(b) : byZero(a, false));
    return left.scale() == right.scale()
        ? general.narrow((a, b) -> b == 0 ? NOT_NARROW : a % b)
        : general;
  }

  private static Signature unary(
      CallSite site,
      DoubleUnaryOperator onFloat,
      UnaryOperator<BigDecimal> onNumber,
      LongUnaryOperator onUnscaled) {
    SqlType type = site.numeric(0);
    return type.kind() == Kind.FLOAT
        ? function(type, REAL, onFloat::applyAsDouble)
        : function(type, decimal(type), onNumber::apply).narrow(onUnscaled);
  }

  private static Signature onFloats(DoubleBinaryOperator operator) {
    return function(SqlType.FLOAT, REAL, REAL, operator::applyAsDouble)
        .narrow(
            (a, b) -> Cells.ofDouble(operator.applyAsDouble(Cells.toDouble(a), Cells.toDouble(b))));
  }

  private static BigDecimal byZero(Object dividend, boolean givesZero) {
    if (!givesZero) {
      throw DIVISION_BY_ZERO.error(
          "%s cannot be divided by zero. DIV0 gives 0 instead.", Value.of(dividend));
    }
    return BigDecimal.ZERO;
  }

  static SqlType number(int leadingDigits, int scale) {
    return SqlType.number(
        Math.max(1, Math.min(leadingDigits + scale, SqlType.MAX_PRECISION)), scale);
  }

  private static boolean isFloat(CallSite site) {
    return List.of(site.operand(0), site.operand(1)).contains(SqlType.FLOAT);
  }

  private static boolean hasTemporal(CallSite site) {
    return site.type(0).isTemporal() || site.type(1).isTemporal();
  }
}
