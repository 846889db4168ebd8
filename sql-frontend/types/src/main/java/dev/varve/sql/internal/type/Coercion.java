package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.text.Collation;
import java.math.BigDecimal;
import java.util.List;

/** Which type values take when several types meet, and which conversions happen unasked. */
public final class Coercion {
  /** What text that is no literal becomes where it meets a NUMBER. */
  public static final SqlType TEXT_AS_NUMBER = SqlType.number(18, 5);

  /** Holds every NUMBER of any scale, so that nothing is rounded to be compared. */
  private static final SqlType ANY_NUMBER =
      SqlType.number(2 * SqlType.MAX_PRECISION, SqlType.MAX_PRECISION);

  /** Of two kinds that can meet, the later one wins. */
  private static final List<Kind> PRECEDENCE =
      List.of(
          Kind.NULL,
          Kind.VARIANT,
          Kind.VARCHAR,
          Kind.NUMBER,
          Kind.FLOAT,
          Kind.BOOLEAN,
          Kind.TIME,
          Kind.DATE,
          Kind.TIMESTAMP_NTZ,
          Kind.TIMESTAMP_LTZ,
          Kind.TIMESTAMP_TZ,
          Kind.BINARY,
          Kind.OBJECT,
          Kind.ARRAY);

  private Coercion() {}

  /** The type that holds the branches of a CASE, a COALESCE or a UNION. */
  public static SqlType commonType(List<SqlType> types) {
    SqlType common = SqlType.NULL;
    for (SqlType type : types) {
      common = common(common, type);
    }
    return common;
  }

  /**
   * The type in which two operands are compared. Unlike their common type it has as many digits as
   * both need, even more than 38.
   */
  public static SqlType comparisonType(SqlType left, SqlType right) {
    if (left.kind() == Kind.NUMBER && right.kind() == Kind.NUMBER) {
      return covering(left, right);
    }
    // Beside a scalar it is the variant that is converted, so that '7' in JSON equals 7.
    boolean unwraps =
        left.isSemiStructured() != right.isSemiStructured()
            && (left.kind() == Kind.VARIANT || right.kind() == Kind.VARIANT);
    SqlType common = unwraps ? winner(left, right).widened() : common(left, right);
    if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
      return common;
    }
    return switch (common.kind()) {
      case NUMBER -> unwraps ? ANY_NUMBER : covering(winner(left, right), TEXT_AS_NUMBER);
      case TIMESTAMP_TZ -> left.kind() == right.kind() ? common : SqlType.TIMESTAMP_LTZ;
      default -> common;
    };
  }

  /**
   * Like {@link #comparisonType}, but text keeps all its digits, as Varve's own statements need.
   */
  public static SqlType exactComparisonType(SqlType left, SqlType right) {
    SqlType type = comparisonType(left, right);
    return type.kind() == Kind.NUMBER && left.kind() != right.kind() ? ANY_NUMBER : type;
  }

  /**
   * A constant as it is best compared or calculated with a value of the other type. Text that meets
   * a NUMBER becomes the number that it spells, with a type of just its digits, which keeps the
   * other operand in its own type. Anything else is returned as it is.
   */
  public static Value beside(SqlType other, Value constant) {
    if (other.kind() == Kind.NUMBER && constant.cell() instanceof String text) {
      BigDecimal number = NumberText.parse(text);
      // Other text is left to the cast, which reports it only if a row gets that far.
      if (number != null && Value.digitsOf(number) <= SqlType.MAX_PRECISION) {
        return Value.of(number);
      }
    }
    return constant;
  }

  /** Whether a value is converted unasked when it is inserted or passed as an argument. */
  public static boolean isImplicit(SqlType from, SqlType to) {
    if (from.kind() == to.kind()) {
      return true;
    }
    boolean toText = to.kind() == Kind.VARCHAR;
    boolean toVariant = to.kind() == Kind.VARIANT;
    return switch (from.kind()) {
      case NULL -> true;
      case BOOLEAN -> toText || toVariant;
      case NUMBER ->
          toText || toVariant || to.isNumeric() || to.kind() == Kind.BOOLEAN || to.isTimestamp();
      case FLOAT -> toText || toVariant || to.isNumeric() || to.kind() == Kind.BOOLEAN;
      case VARCHAR ->
          to.isNumeric()
              || to.isTemporal()
              || to.kind() == Kind.BOOLEAN
              || to.kind() == Kind.BINARY;
      case BINARY -> false;
      case DATE -> toText || to.isTimestamp();
      case TIME -> toText;
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> toText || to.isTemporal();
      case VARIANT -> to.kind() != Kind.BINARY && to.kind() != Kind.NULL;
      case OBJECT, ARRAY -> toVariant;
    };
  }

  /** INSERT, UPDATE and the like do not drop an offset unasked, though a function's call does. */
  public static void checkKeepsZone(SqlType value, SqlType column) {
    if (value.kind() == Kind.TIMESTAMP_TZ && column.kind() == Kind.TIMESTAMP_NTZ) {
      throw TYPE_MISMATCH.error(
          "A TIMESTAMP_TZ cannot be stored as TIMESTAMP_NTZ without a cast. Write value::TIMESTAMP_NTZ to keep its wall clock, or CONVERT_TIMEZONE('UTC', value)::TIMESTAMP_NTZ for UTC.");
    }
  }

  private static SqlType common(SqlType left, SqlType right) {
    if (left.kind() == Kind.NULL || right.kind() == Kind.NULL || left.equals(right)) {
      return winner(left, right);
    }
    if (left.kind() == right.kind()) {
      return left.kind() == Kind.NUMBER
          ? capped(covering(left, right))
          : new SqlType(
              left.kind(),
              Math.max(left.precision(), right.precision()),
              Math.max(left.scale(), right.scale()),
              Collation.common(left.collation(), right.collation()));
    }
    SqlType winner = winner(left, right);
    SqlType loser = winner.equals(left) ? right : left;
    if (loser.kind() == Kind.VARIANT && isImplicit(winner, loser)) {
      return loser;
    }
    boolean unrelated = winner.isTemporal() && (loser.isNumeric() || loser.kind() == Kind.TIME);
    if (unrelated || !isImplicit(loser, winner)) {
      throw TYPE_MISMATCH.error("%s and %s have no type in common. Cast one of them.", left, right);
    }
    return winner.kind() == Kind.NUMBER
        ? capped(covering(winner, TEXT_AS_NUMBER))
        : winner.widened();
  }

  private static SqlType winner(SqlType left, SqlType right) {
    return PRECEDENCE.indexOf(left.kind()) >= PRECEDENCE.indexOf(right.kind()) ? left : right;
  }

  private static SqlType covering(SqlType left, SqlType right) {
    int scale = Math.max(left.scale(), right.scale());
    return SqlType.number(Math.max(left.leadingDigits(), right.leadingDigits()) + scale, scale);
  }

  private static SqlType capped(SqlType number) {
    return SqlType.number(Math.min(number.precision(), SqlType.MAX_PRECISION), number.scale());
  }
}
