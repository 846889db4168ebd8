package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Login;
import dev.varve.server.internal.wire.Query;
import dev.varve.server.internal.wire.Reply;
import dev.varve.sql.internal.error.SqlError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths of the protocol. All but the login and those of {@link Transfers} need a token. */
final class Endpoints {
  /** The limit of a body that holds no SQL. Anyone may send a login, so it is low. */
  private static final int SMALL_MEBIBYTES = 1;

  private static final Pattern RESULT = Pattern.compile("GET /queries/([^/]+)/result");
  private static final Pattern STATUS = Pattern.compile("GET /monitoring/queries/([^/]+)");
  private static final Pattern ABORT = Pattern.compile("POST /queries/[^/]+/abort-request");

  private final Clients clients;

  Endpoints(Clients clients) {
    this.clients = clients;
  }

  Reply answer(Request request) {
    try {
      return route(request.method() + " " + request.path(), request);
    } catch (SqlError e) {
      return Reply.failure(e);
    }
  }

  private Reply route(String route, Request request) {
    if (route.equals("POST /session/v1/login-request")) {
      return clients.logIn(Login.read(request.body(SMALL_MEBIBYTES), request::parameter));
    }
    if (route.equals("POST /session/token-request")) {
      return clients.renew(request.token());
    }
    if (route.startsWith("PUT " + Transfers.PATH)) {
      clients.transfers().receive(request);
      return Reply.OK;
    }
    Client client = clients.get(request.token());
    return switch (route) {
      case "POST /queries/v1/query-request" ->
          client.answer(
              request.parameter("requestId"),
              Query.read(request.body(Request.MAX_MEBIBYTES), request.host()));
      case "POST /queries/v1/abort-request" -> {
        client.cancel(request.body(SMALL_MEBIBYTES).path("requestId").asText());
        yield Reply.OK;
      }
      case "POST /session" -> {
        if ("true".equals(request.parameter("delete"))) {
          clients.logOut(request.token());
        }
        yield Reply.OK;
      }
      case "POST /session/heartbeat", "POST /telemetry/send" -> Reply.OK;
      default -> answerByQueryId(route, client.pastQueries());
    };
  }

  private static Reply answerByQueryId(String route, PastQueries pastQueries) {
    Matcher result = RESULT.matcher(route);
    if (result.matches()) {
      return pastQueries.reply(result.group(1));
    }
    Matcher status = STATUS.matcher(route);
    if (status.matches()) {
      return pastQueries.status(status.group(1));
    }
    if (ABORT.matcher(route).matches()) {
      throw INVALID_STATE.error("A query has ended by the time its client learns its id.");
    }
    throw HttpError.http(HTTP_NOT_FOUND, "Varve does not serve " + route + ".");
  }
}
