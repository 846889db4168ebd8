package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.server.internal.wire.HttpError;
import dev.varve.server.internal.wire.Query;
import dev.varve.server.internal.wire.Reply;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.value.Cancellation;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One client that has logged in. Its requests take turns, and each runs at most once: a driver that
 * misses a reply sends the same request id again, waits for its turn, and gets the first reply.
 * Replies hold rows, so ids are remembered for much longer than replies.
 */
final class Client {
  static final int KEPT_REPLIES = 32;
  private static final int KEPT_IDS = 100_000;
  private static final int MAX_ID_LENGTH = 128;

  private final ClientSession session;
  private final QueryRunner runner;
  private final PastQueries pastQueries;
  private final Map<String, Cancellation> unanswered = new ConcurrentHashMap<>();
  private final Set<String> started = new LinkedHashSet<>();
  private final Cache<String, Reply> replies =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(KEPT_REPLIES).softValues().build();

  Client(ClientSession session, QueryRunner runner, PastQueries pastQueries) {
    this.session = session;
    this.runner = runner;
    this.pastQueries = pastQueries;
  }

  Reply answer(@Nullable String requestId, Query query) {
    String id = requestId == null ? UUID.randomUUID().toString() : requestId;
    if (id.length() > MAX_ID_LENGTH) {
      throw HttpError.malformed("A request id has at most " + MAX_ID_LENGTH + " characters.");
    }
    Cancellation cancellation = unanswered.computeIfAbsent(id, key -> new Cancellation());
    try {
      return answerOnce(id, query, cancellation);
    } finally {
      unanswered.remove(id);
    }
  }

  /** Stops a request that is running or waiting for its turn. */
  void cancel(String requestId) {
    Cancellation cancellation = unanswered.get(requestId);
    if (cancellation != null) {
      cancellation.cancel();
    }
  }

  ClientSession session() {
    return session;
  }

  /** Those of every client of its database. */
  PastQueries pastQueries() {
    return pastQueries;
  }

  boolean isBusy() {
    return !unanswered.isEmpty();
  }

  void close() {
    session.close();
  }

  private synchronized Reply answerOnce(String id, Query query, Cancellation cancellation) {
    if (!started.add(id)) {
      Reply first = replies.getIfPresent(id);
      if (first == null) {
        throw INVALID_STATE.error("The request %s has run, and its reply is no longer kept.", id);
      }
      return first;
    }
    if (started.size() > KEPT_IDS) {
      started.remove(started.iterator().next());
    }
    Reply reply = runner.run(query, cancellation);
    replies.put(id, reply);
    return reply;
  }
}
