package dev.varve.server.internal.wire;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_OK;

/** A request that is turned away before any SQL runs. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private static final String ENDED = "The session has expired or never existed. Log in again.";

  private final int status;
  private final String code;

  private HttpError(int status, String code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  public static HttpError http(int status, String message) {
    return new HttpError(status, "390400", message);
  }

  public static HttpError malformed(String message) {
    return http(HTTP_BAD_REQUEST, message);
  }

  /** Like Snowflake's, this has status 200: the drivers show the message only then. */
  public static HttpError wrongPassword() {
    return new HttpError(HTTP_OK, "390100", "Incorrect username or password was specified.");
  }

  /** On this number a driver asks for a new token, or if it is logging out, goes on quietly. */
  public static HttpError sessionExpired() {
    return new HttpError(HTTP_OK, "390112", ENDED);
  }

  /** The answer to that request, by which the driver knows that it must log in again. */
  public static HttpError cannotRenew() {
    return new HttpError(HTTP_OK, "390114", ENDED);
  }

  public int status() {
    return status;
  }

  public Reply reply() {
    return new WireError(code, "08001", String.valueOf(getMessage())).reply("");
  }
}
