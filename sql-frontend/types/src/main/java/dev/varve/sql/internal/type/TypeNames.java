package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.type.SqlType.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Every way in which Snowflake spells a type. */
final class TypeNames {
  private static final int MAX_LENGTH = 134_217_728;

  private static final Set<String> UNSUPPORTED =
      Set.of(
          "DECFLOAT",
          "FILE",
          "GEOGRAPHY",
          "GEOMETRY",
          "INTERVAL",
          "IPADDRESS",
          "MAP",
          "PERIOD",
          "UUID",
          "VECTOR");

  private final String name;
  private final List<Integer> arguments;

  private TypeNames(String name, List<Integer> arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  static SqlType resolve(String name, List<Integer> arguments) {
    return new TypeNames(name, arguments).resolve();
  }

  private SqlType resolve() {
    return switch (name) {
      case "NUMBER", "DECIMAL", "DEC", "NUMERIC" -> number();
      case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" -> plain(SqlType.INTEGER);
      case "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "DOUBLE PRECISION", "REAL" ->
          plain(SqlType.FLOAT);
      case "VARCHAR",
          "STRING",
          "TEXT",
          "VARCHAR2",
          "NVARCHAR",
          "NVARCHAR2",
          "CHAR VARYING",
          "CHARACTER VARYING",
          "NCHAR VARYING" ->
          SqlType.varchar(only("length", 1, MAX_LENGTH, SqlType.DEFAULT_LENGTH));
      case "CHAR", "CHARACTER", "NCHAR" -> SqlType.varchar(only("length", 1, MAX_LENGTH, 1));
      case "BINARY", "VARBINARY" ->
          SqlType.binary(only("length", 1, MAX_LENGTH / 2, SqlType.BINARY.precision()));
      case "BOOLEAN" -> plain(SqlType.BOOLEAN);
      case "DATE" -> plain(SqlType.DATE);
      case "TIME" -> withFraction(Kind.TIME);
      case "TIMESTAMP",
          "DATETIME",
          "TIMESTAMP_NTZ",
          "TIMESTAMPNTZ",
          "TIMESTAMP WITHOUT TIME ZONE" ->
          withFraction(Kind.TIMESTAMP_NTZ);
      case "TIMESTAMP_LTZ", "TIMESTAMPLTZ", "TIMESTAMP WITH LOCAL TIME ZONE" ->
          withFraction(Kind.TIMESTAMP_LTZ);
      case "TIMESTAMP_TZ", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" ->
          withFraction(Kind.TIMESTAMP_TZ);
      case "VARIANT" -> plain(SqlType.VARIANT);
      case "OBJECT" -> plain(SqlType.OBJECT);
      case "ARRAY" -> plain(SqlType.ARRAY);
      default -> throw unknown();
    };
  }

  private SqlType number() {
    allowArguments(2);
    int precision = argument(0, "precision", 1, SqlType.MAX_PRECISION, SqlType.MAX_PRECISION);
    int mostScale = Math.min(precision, SqlType.MAX_PRECISION - 1);
    return SqlType.number(precision, argument(1, "scale", 0, mostScale, 0));
  }

  private SqlType plain(SqlType type) {
    allowArguments(0);
    return type;
  }

  private SqlType withFraction(Kind kind) {
    return new SqlType(kind, 0, only("precision", 0, 9, 9));
  }

  private int only(String role, int least, int most, int omitted) {
    allowArguments(1);
    return argument(0, role, least, most, omitted);
  }

  private int argument(int index, String role, int least, int most, int omitted) {
    int value = index < arguments.size() ? arguments.get(index) : omitted;
    if (value < least || value > most) {
      throw INVALID_DEFINITION.error(
          "The %s of %s must be between %d and %d, not %d.", role, name, least, most, value);
    }
    return value;
  }

  private void allowArguments(int most) {
    if (arguments.size() > most) {
      throw INVALID_DEFINITION.error(
          "The type %s takes %s in parentheses.",
          name, List.of("nothing", "one number", "one or two numbers").get(most));
    }
  }

  private SqlError unknown() {
    if (UNSUPPORTED.contains(name) || name.startsWith("INTERVAL ")) {
      return NOT_SUPPORTED.error("The type %s is not supported.", name);
    }
    List<String> known =
        new ArrayList<>(
            List.of("INTEGER", "BIGINT", "DECIMAL", "DOUBLE", "STRING", "TEXT", "TIMESTAMP"));
    for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.NULL))) {
      known.add(kind.name());
    }
    return INVALID_DEFINITION.error(
        "There is no type %s.%s", name, Suggestions.didYouMean(name, known));
  }
}
