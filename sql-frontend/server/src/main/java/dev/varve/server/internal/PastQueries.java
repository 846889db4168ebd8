package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.server.internal.wire.Reply;

/**
 * What a driver may ask for later, by query id: how any recent query ended, and the replies that
 * were held back. The oldest go first, and a reply may also go when memory runs short.
 */
final class PastQueries {
  static final int MAX_QUERIES = 10_000;

  private final Cache<String, Reply> statuses = bounded().build();
  private final Cache<String, Reply> replies = bounded().softValues().build();

  void noteEnd(Reply reply) {
    statuses.put(reply.queryId(), reply.asStatus());
  }

  /** Keeps the reply to an asynchronous query, or to one statement in a request of several. */
  void holdBack(Reply reply) {
    noteEnd(reply);
    replies.put(reply.queryId(), reply);
  }

  Reply status(String queryId) {
    return find(statuses, "status", queryId);
  }

  Reply reply(String queryId) {
    return find(replies, "reply", queryId);
  }

  private static Reply find(Cache<String, Reply> kept, String what, String queryId) {
    Reply reply = kept.getIfPresent(queryId);
    if (reply == null) {
      throw INVALID_STATE.error(
          "No %s is kept for the query %s. Read its rows with RESULT_SCAN.", what, queryId);
    }
    return reply;
  }

  private static CacheBuilder<Object, Object> bounded() {
    return CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MAX_QUERIES);
  }
}
