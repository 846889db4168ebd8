package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.type.SqlType;

/** The names by which Snowflake's listings call a type. */
final class ListedTypes {
  private ListedTypes() {}

  /** As INFORMATION_SCHEMA has it. */
  static String standardName(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR ? "TEXT" : type.kind().name();
  }

  /** As SHOW has it. */
  static String internalName(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> "FIXED";
      case FLOAT -> "REAL";
      case NULL -> "TEXT";
      default -> standardName(type);
    };
  }

  static boolean hasLength(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR || type.kind() == SqlType.Kind.BINARY;
  }

  static boolean hasFraction(SqlType type) {
    return type.isTimestamp() || type.kind() == SqlType.Kind.TIME;
  }

  /** The most bytes that a value takes: up to four for a character. */
  static long byteLength(SqlType type) {
    return type.kind() == SqlType.Kind.VARCHAR
        ? Math.min(4L * type.precision(), Math.max(type.precision(), SqlType.DEFAULT_LENGTH))
        : type.precision();
  }

  /** The JSON of SHOW COLUMNS. */
  static String json(SqlType type, boolean nullable) {
    String details = "";
    if (hasLength(type)) {
      details = ",\"length\":" + type.precision() + ",\"byteLength\":" + byteLength(type);
    } else if (type.kind() == SqlType.Kind.NUMBER || hasFraction(type)) {
      details = ",\"precision\":" + type.precision() + ",\"scale\":" + type.scale();
    }
    return "{\"type\":\"" + internalName(type) + "\"" + details + ",\"nullable\":" + nullable + "}";
  }
}
