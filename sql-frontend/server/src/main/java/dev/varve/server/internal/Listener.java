package dev.varve.server.internal;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_OK;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Reply;
import dev.varve.sql.internal.error.ErrorCode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * A running server. Each request has a thread to itself, since a statement may wait for a lock that
 * only another request will release. No reply has a 5xx status, which the drivers would retry.
 */
public final class Listener implements AutoCloseable {
  private static final String NO_DELAY = "sun.net.httpserver.nodelay";

  private final HttpServer http;
  private final Access access;
  private final Clients clients;
  private final Endpoints endpoints;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("varve-server-%d").build());

  private Listener(HttpServer http, Access access, Clients clients) {
    this.http = http;
    this.access = access;
    this.clients = clients;
    this.endpoints = new Endpoints(clients);
  }

  /**
   * Starts to listen. Port 0 takes a free one.
   *
   * @param warnings takes those of statements, from any thread: the protocol has no place for them
   */
  public static Listener start(
      Accounts accounts, Access access, int port, Consumer<String> warnings) throws IOException {
    // The JDK sends headers and body apart, so Nagle's algorithm would hold each reply for 40 ms.
    System.getProperties().putIfAbsent(NO_DELAY, "true");
    HttpServer http = HttpServer.create(new InetSocketAddress(access.address(), port), 0);
    Listener listener =
        new Listener(http, access, new Clients(accounts, access, warnings, System::nanoTime));
    http.setExecutor(listener.threads);
    http.createContext("/", listener::serve);
    http.start();
    return listener;
  }

  public InetSocketAddress address() {
    return new InetSocketAddress(access.address(), http.getAddress().getPort());
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
    clients.close();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request = new Request(exchange);
      int status = HTTP_OK;
      Reply reply;
      try {
        refuseForgery(exchange.getRequestHeaders());
        if (request.method().equals("GET") && request.path().startsWith(Transfers.PATH)) {
          sendFile(exchange, clients.transfers().send(request));
          return;
        }
        reply = endpoints.answer(request);
      } catch (HttpError refusal) {
        status = refusal.status();
        reply = refusal.reply();
      } catch (OutOfMemoryError e) {
        reply = Reply.failure(ErrorCode.LIMIT_EXCEEDED.error("The server ran out of memory."));
      } catch (RuntimeException e) {
        reply =
            Reply.failure(
                ErrorCode.INTERNAL_ERROR.error("Varve has a bug; please report it: %s", e));
      }
      request.discardBody();
      send(exchange, status, reply);
    }
  }

  /** The server has no pages, so every Origin is foreign. Drivers send none. */
  private void refuseForgery(Headers headers) {
    if (headers.containsKey("Origin")) {
      throw HttpError.http(HTTP_FORBIDDEN, "Requests from web pages are refused.");
    }
    List<String> hosts = headers.getOrDefault("Host", List.of());
    if (hosts.size() != 1 || !access.acceptsHost(hosts.get(0))) {
      throw HttpError.http(
          HTTP_FORBIDDEN, "The Host header does not name this server. See --allow-host.");
    }
  }

  private static void sendFile(HttpExchange exchange, byte[] bytes) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/octet-stream");
    exchange.sendResponseHeaders(HTTP_OK, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  private static void send(HttpExchange exchange, int status, Reply reply) throws IOException {
    boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, hasBody ? 0 : -1);
    if (hasBody) {
      reply.writeTo(exchange.getResponseBody());
    }
  }
}
