package dev.varve.server.internal.wire;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.SqlError;
import java.util.Locale;

/**
 * An error as Snowflake numbers it, since clients decide by the number, with Varve's own message.
 *
 * @param code six digits
 */
public record WireError(String code, String sqlState, String message) {
  /** The code of the errors that have no counterpart in Snowflake. They keep their SQLSTATE. */
  private static final String VARVE_ONLY = "199999";

  /** The failure of the given statement. */
  public static WireError of(SqlError error, String sql) {
    String message = String.valueOf(error.getMessage());
    return switch (error.code()) {
      case NOT_SUPPORTED -> new WireError("000002", "0A000", message);
      case INTERNAL_ERROR -> new WireError("000603", "XX000", message);
      case CANCELLED -> new WireError("000604", "57014", message);
      case LOCK_TIMEOUT -> new WireError("000625", "57014", message);
      case TIMED_OUT -> new WireError("000630", "57014", message);
      case HISTORY_UNAVAILABLE -> new WireError("000707", "02000", message);
      case EMPTY_STATEMENT -> new WireError("000900", "42000", message);
      case UNKNOWN_COLUMN -> new WireError("000904", "42000", message);
      case SYNTAX_ERROR -> new WireError("001003", "42000", message);
      case TYPE_MISMATCH -> new WireError("001044", "42P13", message);
      case ALREADY_EXISTS -> new WireError("002002", "42710", message);
      case UNKNOWN_OBJECT -> new WireError("002003", "42S02", message);
      case UNKNOWN_SCHEMA -> new WireError(isShow(sql) ? "002043" : "002003", "02000", message);
      case AMBIGUOUS_COLUMN -> new WireError("002028", "42601", message);
      case UNBOUND_PARAMETER -> new WireError("002049", "42601", message);
      case UNKNOWN_FUNCTION -> new WireError("002140", "42601", message);
      case UNKNOWN_VARIABLE -> new WireError("002211", "02000", message);
      case ACCESS_DENIED -> new WireError("003001", "42501", message);
      case TOO_MANY_ROWS -> new WireError("090150", "22000", message);
      case INVALID_VALUE -> new WireError("100038", "22018", message);
      case OUT_OF_RANGE -> new WireError("100046", "22003", message);
      case DIVISION_BY_ZERO -> new WireError("100051", "22012", message);
      case NULL_NOT_ALLOWED -> new WireError("100072", "22000", message);
      case TEXT_TOO_LONG -> new WireError("100078", "22000", message);
      case AMBIGUOUS_MERGE -> new WireError("100090", "42P18", message);
      default -> new WireError(VARVE_ONLY, error.code().sqlState(), message);
    };
  }

  public static WireError statementCount(int actual, int expected) {
    return new WireError(
        "000008",
        "0A000",
        String.format(
            Locale.ROOT,
            "Actual statement count %d did not match the desired statement count %d."
                + " Set MULTI_STATEMENT_COUNT to 0 to allow any number.",
            actual,
            expected));
  }

  public Reply reply(String queryId) {
    return new Reply(
        this,
        Reply.object().put("errorCode", code).put("sqlState", sqlState).put("queryId", queryId));
  }

  private static boolean isShow(String sql) {
    try {
      return SqlText.of(sql).isShow();
    } catch (SqlError notOneStatement) {
      return false;
    }
  }
}
