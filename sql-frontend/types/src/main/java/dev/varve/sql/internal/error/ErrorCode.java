package dev.varve.sql.internal.error;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of failure. A name starts the message and stays the same in every release. */
public enum ErrorCode {
  // The statement is wrong, whatever the data.
  SYNTAX_ERROR("42601"),
  EMPTY_STATEMENT("42000"),
  NOT_SUPPORTED("0A000"),
  INVALID_QUERY("42000"),
  INVALID_DEFINITION("42P16"),
  INVALID_OPTION("22023"),
  TYPE_MISMATCH("42804"),
  UNKNOWN_COLUMN("42703"),
  AMBIGUOUS_COLUMN("42702"),
  UNKNOWN_FUNCTION("42883"),
  UNKNOWN_VARIABLE("42P02"),
  UNBOUND_PARAMETER("07001"),

  // The statement does not fit the catalog or the session.
  UNKNOWN_OBJECT("42S02"),
  UNKNOWN_SCHEMA("3F000"),
  ALREADY_EXISTS("42710"),
  WRONG_OBJECT_TYPE("42809"),
  INVALID_STATE("55000"),
  HISTORY_UNAVAILABLE("72000"),
  STALE_STREAM("55000"),
  ACTIVE_TRANSACTION("25001"),
  CONNECTION_CLOSED("08003"),

  // The data is wrong.
  INVALID_VALUE("22018"),
  INVALID_ARGUMENT("22023"),
  OUT_OF_RANGE("22003"),
  TEXT_TOO_LONG("22001"),
  DIVISION_BY_ZERO("22012"),
  TOO_MANY_ROWS("21000"),
  AMBIGUOUS_MERGE("42P18"),
  NULL_NOT_ALLOWED("23502"),
  CHECK_VIOLATION("23514"),
  INVALID_PERIOD("22020"),
  OVERLAPPING_PERIODS("23P01"),
  CONFLICTING_CHANGES("23505"),
  SNAPSHOT_REFUSED("23000"),
  BAD_FILE("22P04"),
  EXCEPTION_RAISED("P0001"),

  // The statement could not be carried out.
  FILE_ERROR("58030"),
  ACCESS_DENIED("42501"),
  LOCK_TIMEOUT("55P03"),
  CANCELLED("57014"),
  TIMED_OUT("57014"),
  LIMIT_EXCEEDED("54000"),
  INTERNAL_ERROR("XX000");

  private final String sqlState;

  ErrorCode(String sqlState) {
    this.sqlState = sqlState;
  }

  public String sqlState() {
    return sqlState;
  }

  /** An error of this kind. The text is a sentence that names the cause, then what to do. */
  @FormatMethod
  public SqlError error(String format, @Nullable Object... arguments) {
    return new SqlError(
        this, SnowflakeError.of(this), String.format(Locale.ROOT, format, arguments), null, null);
  }
}
