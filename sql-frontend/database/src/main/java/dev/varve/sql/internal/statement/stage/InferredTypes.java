package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that INFER_SCHEMA gives to values of CSV and JSON files. */
final class InferredTypes {
  private static final Pattern EXACT = Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)");
  private static final Pattern APPROXIMATE = Pattern.compile(EXACT.pattern() + "[eE][-+]?[0-9]+");
  private static final int LONGEST_NUMBER = 100;

  private InferredTypes() {}

  static SqlType ofText(@Nullable String text) {
    if (text == null) {
      return SqlType.NULL;
    } else if (text.length() > LONGEST_NUMBER) {
      return SqlType.VARCHAR;
    } else if (EXACT.matcher(text).matches()) {
      return ofNumber(new BigDecimal(text));
    } else if (APPROXIMATE.matcher(text).matches()) {
      return SqlType.FLOAT;
    }
    boolean truth = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    return truth ? SqlType.BOOLEAN : ofString(text);
  }

  static SqlType ofJson(Variant value) {
    Object scalar = value.scalar();
    if (scalar instanceof BigDecimal number) {
      return ofNumber(number);
    } else if (scalar instanceof String text) {
      return ofString(text);
    }
    return switch (value.type()) {
      case BOOLEAN -> SqlType.BOOLEAN;
      case DOUBLE -> SqlType.FLOAT;
      case OBJECT -> SqlType.OBJECT;
      case ARRAY -> SqlType.ARRAY;
      default -> SqlType.NULL;
    };
  }

  private static SqlType ofNumber(BigDecimal number) {
    return number(Math.max(1, number.precision() - number.scale()), number.scale());
  }

  private static SqlType number(int leading, int scale) {
    return leading + scale > SqlType.MAX_PRECISION
        ? SqlType.FLOAT
        : SqlType.number(leading + scale, scale);
  }

  private static SqlType ofString(String text) {
    boolean hasClock = text.contains(":");
    boolean hasDay = text.indexOf('-', 1) > 0 || text.contains("/");
    SqlType type = !hasDay ? SqlType.TIME : hasClock ? SqlType.TIMESTAMP_NTZ : SqlType.DATE;
    boolean fits =
        (hasClock || hasDay)
            && Cast.tryOf(SqlType.VARCHAR, type).apply(text, Formats.DEFAULT) != null;
    return fits ? type : SqlType.VARCHAR;
  }

  /** A type that holds the values of both. */
  static SqlType common(SqlType one, SqlType other) {
    if (one.equals(other) || other.equals(SqlType.NULL)) {
      return one;
    } else if (one.equals(SqlType.NULL)) {
      return other;
    } else if (one.isNumeric() && other.isNumeric()) {
      return one.kind() == other.kind()
          ? number(
              Math.max(one.leadingDigits(), other.leadingDigits()),
              Math.max(one.scale(), other.scale()))
          : SqlType.FLOAT;
    } else if (Set.of(one, other).equals(Set.of(SqlType.DATE, SqlType.TIMESTAMP_NTZ))) {
      return SqlType.TIMESTAMP_NTZ;
    }
    return one.isSemiStructured() || other.isSemiStructured() ? SqlType.VARIANT : SqlType.VARCHAR;
  }

  static String spelling(SqlType type) {
    return switch (type.kind()) {
      case NULL, VARCHAR -> "TEXT";
      case FLOAT -> "REAL";
      case NUMBER -> "NUMBER(" + type.precision() + ", " + type.scale() + ")";
      default -> type.kind().name();
    };
  }
}
