package dev.varve.jdbc.internal.value;

import dev.varve.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** How SQL types look through JDBC. */
public final class JdbcTypes {
  private JdbcTypes() {}

  /** The constant of {@link Types}. */
  public static int code(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Types.BOOLEAN;
      case NUMBER -> type.scale() == 0 ? Types.BIGINT : Types.DECIMAL;
      case FLOAT -> Types.DOUBLE;
      case BINARY -> Types.BINARY;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case TIMESTAMP_NTZ -> Types.TIMESTAMP;
      case TIMESTAMP_LTZ, TIMESTAMP_TZ -> Types.TIMESTAMP_WITH_TIMEZONE;
      case NULL, VARCHAR, VARIANT, OBJECT, ARRAY -> Types.VARCHAR;
    };
  }

  /** The name without precision and scale. A column of untyped NULLs is one of text. */
  public static String name(SqlType type) {
    return (type.kind() == SqlType.Kind.NULL ? SqlType.Kind.VARCHAR : type.kind()).name();
  }

  /** What {@code getObject} gives, except for a whole number too large for a long. */
  public static Class<?> javaClass(SqlType type) {
    return switch (code(type)) {
      case Types.BOOLEAN -> Boolean.class;
      case Types.BIGINT -> Long.class;
      case Types.DECIMAL -> BigDecimal.class;
      case Types.DOUBLE -> Double.class;
      case Types.BINARY -> byte[].class;
      case Types.DATE -> Date.class;
      case Types.TIME -> Time.class;
      case Types.TIMESTAMP -> Timestamp.class;
      case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
      default -> String.class;
    };
  }

  public static boolean hasZone(SqlType type) {
    return code(type) == Types.TIMESTAMP_WITH_TIMEZONE;
  }

  /** Digits of a number, the length of text or bytes, or the characters of a printed time. */
  public static int precision(SqlType type) {
    int fraction = type.scale() == 0 ? 0 : type.scale() + 1;
    return switch (type.kind()) {
      case NUMBER, VARCHAR, BINARY -> type.precision();
      case BOOLEAN -> 1;
      case FLOAT -> 17;
      case DATE -> "2026-01-01".length();
      case TIME -> "00:00:00".length() + fraction;
      case TIMESTAMP_NTZ -> "2026-01-01 00:00:00".length() + fraction;
      case TIMESTAMP_LTZ, TIMESTAMP_TZ -> "2026-01-01 00:00:00 +0000".length() + fraction;
      case NULL, VARIANT, OBJECT, ARRAY -> SqlType.DEFAULT_LENGTH;
    };
  }

  public static int displaySize(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "FALSE".length();
      case NUMBER -> type.precision() + (type.scale() == 0 ? 1 : 2);
      case FLOAT -> String.valueOf(-Double.MAX_VALUE).length() + 1;
      case BINARY -> 2 * type.precision();
      default -> precision(type);
    };
  }

  /** The type that {@code setObject} converts to; null to leave the value as it is. */
  public static @Nullable SqlType target(int code) {
    return switch (code) {
      case Types.BOOLEAN, Types.BIT -> SqlType.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> SqlType.INTEGER;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> SqlType.FLOAT;
      case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR ->
          SqlType.VARCHAR;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> SqlType.BINARY;
      case Types.DATE -> SqlType.DATE;
      case Types.TIME -> SqlType.TIME;
      case Types.TIMESTAMP -> SqlType.TIMESTAMP_NTZ;
      case Types.TIMESTAMP_WITH_TIMEZONE -> SqlType.TIMESTAMP_TZ;
      default -> null;
    };
  }
}
