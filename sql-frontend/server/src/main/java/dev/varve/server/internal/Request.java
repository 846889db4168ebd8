package dev.varve.server.internal;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import com.sun.net.httpserver.HttpExchange;
import dev.varve.server.internal.wire.HttpError;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One HTTP request. Its body is read only when asked for, so after its token is checked. */
final class Request {
  /** The largest body of any request, after decompression. */
  static final int MAX_MEBIBYTES = 64;

  private static final int MEBIBYTE = 1 << 20;
  private static final Pattern AUTHORIZATION = Pattern.compile("Snowflake Token=\"([^\"]*)\"");
  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(MAX_MEBIBYTES * MEBIBYTE)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final HttpExchange exchange;

  Request(HttpExchange exchange) {
    this.exchange = exchange;
  }

  String method() {
    return exchange.getRequestMethod();
  }

  String path() {
    return requireNonNullElse(exchange.getRequestURI().getPath(), "");
  }

  /** A parameter of the query string; null if it is absent or empty. */
  @Nullable String parameter(String name) {
    String query = requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    for (String pair : Splitter.on('&').split(query)) {
      if (pair.startsWith(name + "=") && pair.length() > name.length() + 1) {
        return URLDecoder.decode(pair.substring(name.length() + 1), UTF_8);
      }
    }
    return null;
  }

  /** The name and port by which the client calls the server. */
  String host() {
    return header("Host");
  }

  /** Empty if there is none. */
  String token() {
    Matcher matcher = AUTHORIZATION.matcher(header("Authorization"));
    return matcher.matches() ? matcher.group(1) : "";
  }

  /** The body, which must be a JSON object of at most the given size once decompressed. */
  JsonNode body(int mebibytes) {
    try {
      byte[] bytes = decompressed().readNBytes(mebibytes * MEBIBYTE + 1);
      if (bytes.length > mebibytes * MEBIBYTE) {
        throw HttpError.http(
            HTTP_ENTITY_TOO_LARGE, "The request is larger than " + mebibytes + " MiB.");
      }
      JsonNode body = JSON.readTree(bytes);
      if (!body.isObject()) {
        throw HttpError.malformed("The body must be a JSON object.");
      }
      return body;
    } catch (JsonProcessingException e) {
      throw HttpError.malformed("The body is not JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw HttpError.malformed("The body cannot be read: " + e.getMessage());
    }
  }

  /** The body as it was sent, whatever its Content-Encoding says. */
  byte[] rawBody(int maxBytes) {
    try {
      byte[] bytes = exchange.getRequestBody().readNBytes(maxBytes + 1);
      if (bytes.length > maxBytes) {
        throw HttpError.http(
            HTTP_ENTITY_TOO_LARGE, "The file is larger than " + maxBytes / MEBIBYTE + " MiB.");
      }
      return bytes;
    } catch (IOException e) {
      throw HttpError.malformed("The body cannot be read: " + e.getMessage());
    }
  }

  /** Reads on, within reason, since a client that is still sending would miss the reply. */
  void discardBody() throws IOException {
    ByteStreams.exhaust(
        ByteStreams.limit(exchange.getRequestBody(), (long) MAX_MEBIBYTES * MEBIBYTE));
  }

  private InputStream decompressed() throws IOException {
    return switch (header("Content-Encoding").toLowerCase(Locale.ROOT)) {
      case "", "identity" -> exchange.getRequestBody();
      case "gzip" -> new GZIPInputStream(exchange.getRequestBody());
      default -> throw HttpError.http(HTTP_UNSUPPORTED_TYPE, "A body must be plain or gzipped.");
    };
  }

  private String header(String name) {
    return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }
}
