package dev.varve.server.internal.wire;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.error.SqlError;
import java.util.Locale;

/**
 * An error as Snowflake numbers it, since clients decide by the number, with Varve's own message.
 *
 * @param code six digits, or the negative number of a declared exception
 */
public record WireError(String code, String sqlState, String message) {
  /** By this number dbt knows that a schema is missing. */
  private static final int NOTHING_TO_SHOW = 2043;

  /** The failure of the given statement. */
  public static WireError of(SqlError error, String sql) {
    SnowflakeError known = error.inSnowflake();
    int number =
        error.code() == ErrorCode.UNKNOWN_SCHEMA && SqlText.of(sql).is(SqlText::isShow)
            ? NOTHING_TO_SHOW
            : known.number();
    return new WireError(
        String.format(Locale.ROOT, "%06d", number),
        known.sqlState(),
        String.valueOf(error.getMessage()));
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
}
