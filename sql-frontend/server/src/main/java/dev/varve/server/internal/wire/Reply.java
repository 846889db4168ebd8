package dev.varve.server.internal.wire;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.sql.internal.error.SqlError;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The body of a response: {@code {success, code, message, data}}. It can be sent many times. */
public final class Reply {
  public static final Reply OK = success(object());

  private static final ObjectMapper JSON = new ObjectMapper();

  private final @Nullable WireError failure;
  private final ObjectNode data;

  Reply(@Nullable WireError failure, ObjectNode data) {
    this.failure = failure;
    this.data = data;
  }

  static Reply success(ObjectNode data) {
    return new Reply(null, data);
  }

  /** A failure that belongs to no statement. */
  public static Reply failure(SqlError error) {
    return WireError.of(error, "").reply("");
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Empty unless this answers a query. */
  public String queryId() {
    return data.path("queryId").asText();
  }

  /** How many values its rows hold. */
  public long cells() {
    return data.path("total").asLong() * data.path("rowtype").size();
  }

  /** What a driver that polls for the query's state is told. */
  public Reply asStatus() {
    ObjectNode status = object();
    ObjectNode query = status.putArray("queries").addObject().put("id", queryId());
    if (failure == null) {
      query.put("status", "SUCCESS");
    } else {
      query.put("status", "FAILED_WITH_ERROR");
      query.put("errorCode", failure.code()).put("errorMessage", failure.message());
    }
    return success(status);
  }

  public void writeTo(OutputStream out) throws IOException {
    ObjectNode body = object().put("success", failure == null);
    body.put("code", failure == null ? null : failure.code());
    body.put("message", failure == null ? null : failure.message());
    JSON.writeValue(out, body.set("data", data));
  }
}
