package dev.varve.server.internal.wire;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to run or describe SQL.
 *
 * @param settings session parameters that hold for this request alone
 * @param maxRows how many rows of a query the client wants; 0 for all
 * @param host the name and port by which the client calls the server
 */
public record Query(
    String sql,
    Bindings bindings,
    Map<String, @Nullable String> settings,
    int maxRows,
    boolean describeOnly,
    boolean async,
    String host) {
  private static final String MAX_ROWS = "ROWS_PER_RESULTSET";
  private static final String STATEMENT_COUNT = "MULTI_STATEMENT_COUNT";

  public static Query read(JsonNode body, String host) {
    if (!body.path("sqlText").isTextual()) {
      throw HttpError.malformed("A query needs the text sqlText.");
    }
    if (body.hasNonNull("bindStage")) {
      throw NOT_SUPPORTED.error("Bindings from a stage are not supported; send them inline.");
    }
    Map<String, @Nullable String> settings = WireParameters.read(body.path("parameters"));
    if (settings.containsKey("AUTOCOMMIT")) {
      throw NOT_SUPPORTED.error("AUTOCOMMIT cannot be set for one statement; use ALTER SESSION.");
    }
    int maxRows = count(MAX_ROWS, settings.remove(MAX_ROWS), 0);
    return new Query(
        body.path("sqlText").asText(),
        Bindings.read(body.path("bindings")),
        settings,
        maxRows,
        body.path("describeOnly").asBoolean(),
        body.path("asyncExec").asBoolean(),
        host);
  }

  /** How many statements a text must hold, which guards against injected ones; 0 for any. */
  public static int statementCount(Map<String, String> parameters) {
    return count(STATEMENT_COUNT, parameters.get(STATEMENT_COUNT), 1);
  }

  public boolean isDescribeOrBatch() {
    return describeOnly || bindings.isBatch();
  }

  private static int count(String name, @Nullable String text, int byDefault) {
    if (text == null) {
      return byDefault;
    }
    Integer count = Ints.tryParse(text);
    if (count == null || count < 0) {
      throw INVALID_OPTION.error("%s must be a whole number from 0 up, not %s.", name, text);
    }
    return count;
  }
}
