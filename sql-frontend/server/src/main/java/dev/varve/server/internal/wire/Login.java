package dev.varve.server.internal.wire;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.FunctionContext;
import dev.varve.sql.internal.name.QualifiedName;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request to log in. Its names are read as in SQL: upper case unless they are in quotes. */
public final class Login {
  private final JsonNode data;
  private final Function<String, @Nullable String> queryString;

  private Login(JsonNode data, Function<String, @Nullable String> queryString) {
    this.data = data;
    this.queryString = queryString;
  }

  public static Login read(JsonNode body, Function<String, @Nullable String> queryString) {
    if (!body.path("data").isObject()) {
      throw HttpError.malformed("A login needs the object data.");
    }
    return new Login(body.path("data"), queryString);
  }

  public String password() {
    return data.path("PASSWORD").asText("");
  }

  public String accountName() {
    return data.path("ACCOUNT_NAME").asText("");
  }

  /** Python needs Arrow for pandas. JDBC gains nothing by it, and would need a JVM flag. */
  public boolean readsArrow() {
    return data.path("CLIENT_APP_ID").asText().equals("PythonConnector");
  }

  /** Gives a fresh session the user, place and parameters that the client asked for. */
  public void applyTo(ClientSession session) {
    session.set(WireParameters.read(data.path("SESSION_PARAMETERS")));
    String user = data.path("LOGIN_NAME").asText("");
    ClientSession.Context fresh = session.context();
    session.logIn(
        new ClientSession.Context(
            user.isEmpty() ? fresh.user() : user.toUpperCase(Locale.ROOT),
            name("roleName").orElse(fresh.role()),
            name("warehouse").orElse(null),
            name("databaseName").orElse(fresh.database()),
            name("schemaName").orElse("PUBLIC")));
  }

  public static Reply accepted(ClientSession session, String token, Duration validity) {
    ObjectNode data =
        Reply.object()
            .put("token", token)
            .put("masterToken", token)
            .put("validityInSeconds", validity.toSeconds())
            .put("masterValidityInSeconds", validity.toSeconds())
            .put("sessionId", session.id())
            .put("serverVersion", FunctionContext.SNOWFLAKE_VERSION);
    ClientSession.Context context = session.context();
    data.putObject("sessionInfo")
        .put("databaseName", context.database())
        .put("schemaName", context.schema())
        .put("warehouseName", context.warehouse())
        .put("roleName", context.role());
    return Reply.success(data.set("parameters", WireParameters.write(session)));
  }

  public static Reply renewed(String token, Duration validity) {
    return Reply.success(
        Reply.object()
            .put("sessionToken", token)
            .put("masterToken", token)
            .put("validityInSecondsST", validity.toSeconds())
            .put("masterValidityInSeconds", validity.toSeconds()));
  }

  private Optional<String> name(String parameter) {
    return Optional.ofNullable(queryString.apply(parameter)).map(text -> parse(parameter, text));
  }

  private static String parse(String parameter, String text) {
    if (!text.startsWith("\"")) {
      return text.toUpperCase(Locale.ROOT);
    }
    try {
      QualifiedName name = SqlText.parseName(text);
      if (name.parts().size() == 1) {
        return name.last();
      }
    } catch (SqlError e) {
      throw notAName(parameter, text).causedBy(e);
    }
    throw notAName(parameter, text);
  }

  private static SqlError notAName(String parameter, String text) {
    return INVALID_OPTION.error("The login's %s must be one name, not %s.", parameter, text);
  }
}
