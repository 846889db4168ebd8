package dev.varve.sql.internal.error;

/**
 * The number and SQLSTATE that Snowflake gives a failure. Its clients decide by these. Most follow
 * from the {@link ErrorCode}; the constants are for failures that Snowflake tells apart more
 * finely.
 */
public record SnowflakeError(int number, String sqlState) {
  public static final SnowflakeError NOT_A_TIMESTAMP = new SnowflakeError(100035, "22007");
  public static final SnowflakeError NOT_A_BOOLEAN = new SnowflakeError(100037, "22018");
  public static final SnowflakeError NOT_A_NUMBER = new SnowflakeError(100038, "22018");
  public static final SnowflakeError TEXT_OUT_OF_RANGE = new SnowflakeError(100039, "22003");
  public static final SnowflakeError NOT_A_DATE = new SnowflakeError(100040, "22007");
  public static final SnowflakeError NOT_JSON = new SnowflakeError(100069, "22P02");
  public static final SnowflakeError VARIANT_CAST = new SnowflakeError(100071, "22000");
  public static final SnowflakeError NOT_A_TIME = new SnowflakeError(100108, "22007");

  /** The number of the errors that have no counterpart in Snowflake. They keep their SQLSTATE. */
  private static final int VARVE_ONLY = 199999;

  /** An exception that a block declared with this number. */
  public static SnowflakeError declared(int number) {
    return new SnowflakeError(number, ErrorCode.EXCEPTION_RAISED.sqlState());
  }

  static SnowflakeError of(ErrorCode code) {
    return switch (code) {
      case NOT_SUPPORTED -> new SnowflakeError(2, "0A000");
      case INTERNAL_ERROR -> new SnowflakeError(603, "XX000");
      case CANCELLED -> new SnowflakeError(604, "57014");
      case LOCK_TIMEOUT -> new SnowflakeError(625, "57014");
      case TIMED_OUT -> new SnowflakeError(630, "57014");
      case HISTORY_UNAVAILABLE -> new SnowflakeError(707, "02000");
      case EMPTY_STATEMENT -> new SnowflakeError(900, "42000");
      case UNKNOWN_COLUMN -> new SnowflakeError(904, "42000");
      case SYNTAX_ERROR -> new SnowflakeError(1003, "42000");
      case TYPE_MISMATCH -> new SnowflakeError(1044, "42P13");
      case ALREADY_EXISTS -> new SnowflakeError(2002, "42710");
      case UNKNOWN_OBJECT -> new SnowflakeError(2003, "42S02");
      case UNKNOWN_SCHEMA -> new SnowflakeError(2003, "02000");
      case AMBIGUOUS_COLUMN -> new SnowflakeError(2028, "42601");
      case UNBOUND_PARAMETER -> new SnowflakeError(2049, "42601");
      case UNKNOWN_FUNCTION -> new SnowflakeError(2140, "42601");
      case UNKNOWN_VARIABLE -> new SnowflakeError(2211, "02000");
      case ACCESS_DENIED -> new SnowflakeError(3001, "42501");
      case TOO_MANY_ROWS -> new SnowflakeError(90150, "22000");
      case INVALID_VALUE -> NOT_A_NUMBER;
      case OUT_OF_RANGE -> new SnowflakeError(100046, "22003");
      case DIVISION_BY_ZERO -> new SnowflakeError(100051, "22012");
      case NULL_NOT_ALLOWED -> new SnowflakeError(100072, "22000");
      case TEXT_TOO_LONG -> new SnowflakeError(100078, "22000");
      case AMBIGUOUS_MERGE -> new SnowflakeError(100090, "42P18");
      default -> new SnowflakeError(VARVE_ONLY, code.sqlState());
    };
  }
}
