package dev.varve.server.internal;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.google.common.base.CharMatcher;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Reply;
import dev.varve.server.internal.wire.TransferReplies;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.value.FileTransfer;
import dev.varve.sql.internal.error.SqlError;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The bytes of PUT and GET. The drivers send and fetch those by plain HTTP, at addresses that the
 * reply to the statement gives them. An address is a secret, since it needs no token, and it works
 * until its client logs out or an hour has passed.
 */
final class Transfers {
  static final String PATH = "/stage/";

  private static final Duration TICKET_LIFE = Duration.ofHours(1);
  private static final CharMatcher WILDCARDS = CharMatcher.anyOf("*?");

  private sealed interface Ticket {
    ClientSession owner();
  }

  private record Incoming(ClientSession owner, FileTransfer.Upload upload, AtomicLong received)
      implements Ticket {}

  private record Outgoing(ClientSession owner, Supplier<byte[]> bytes) implements Ticket {}

  private final Cache<String, Ticket> tickets =
      CacheBuilder.newBuilder().expireAfterWrite(TICKET_LIFE).build();
  private final Consumer<String> warnings;

  Transfers(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Answers a PUT or GET that reached the server under the given host and port. */
  Reply start(ClientSession session, FileTransfer transfer, String host) {
    if (transfer instanceof FileTransfer.Upload upload) {
      return TransferReplies.upload(
          upload, host, issue(new Incoming(session, upload, new AtomicLong()), host));
    }
    FileTransfer.Download download = (FileTransfer.Download) transfer;
    List<String> urls =
        download.files().values().stream()
            .map(bytes -> issue(new Outgoing(session, () -> bytes), host))
            .toList();
    return TransferReplies.download(download, host, urls);
  }

  void receive(Request request) {
    Incoming ticket = find(request, Incoming.class);
    FileTransfer.Upload upload = ticket.upload();
    byte[] bytes = request.rawBody(upload.receiver().maxBytes());
    String name = nameOfNext(ticket);
    try {
      if (!upload.receiver().store(name, bytes)) {
        warnings.accept(
            "query %s: PUT skipped %s, which the stage already has. OVERWRITE = TRUE replaces it."
                .formatted(upload.queryId(), name));
      }
    } catch (SqlError e) {
      // The drivers show only the status.
      warnings.accept("query " + upload.queryId() + ": " + e.getMessage());
      throw HttpError.http(HTTP_CONFLICT, e.detail());
    }
  }

  byte[] send(Request request) {
    return find(request, Outgoing.class).bytes().get();
  }

  void revoke(ClientSession session) {
    tickets.asMap().values().removeIf(ticket -> ticket.owner() == session);
  }

  /**
   * A driver asks for an address once more for each file, with the name that the file is to have.
   * Only write_pandas sends several to the address of a pattern, and those get numbers for names.
   */
  private static String nameOfNext(Incoming ticket) {
    String path = ticket.upload().localFiles();
    String name = path.substring(CharMatcher.anyOf("/\\").lastIndexIn(path) + 1);
    return WILDCARDS.replaceFrom(name, Long.toString(ticket.received().getAndIncrement()));
  }

  private String issue(Ticket ticket, String host) {
    String path = PATH + UUID.randomUUID();
    tickets.put(path, ticket);
    return "http://" + host + path;
  }

  private <T extends Ticket> T find(Request request, Class<T> kind) {
    Ticket ticket = tickets.getIfPresent(request.path());
    if (!kind.isInstance(ticket)) {
      throw HttpError.http(HTTP_NOT_FOUND, "No PUT or GET is waiting at this address.");
    }
    return kind.cast(ticket);
  }
}
