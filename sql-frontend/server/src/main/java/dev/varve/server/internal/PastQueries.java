package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.varve.server.internal.wire.Reply;
import org.jspecify.annotations.Nullable;

/**
 * What a driver may ask for later, by query id: how a recent query ended, and its reply. The oldest
 * go first, and a reply may also go when memory runs short.
 */
final class PastQueries {
  static final int MAX_QUERIES = 10_000;

  // Replies that were sent are seldom asked for again, so few are kept: 1,000 small ones.
  private static final int MAX_SENT_CELLS = 2_000_000;
  private static final int LEAST_CELLS = MAX_SENT_CELLS / 1_000;

  private final Cache<String, Reply> statuses = cache().maximumSize(MAX_QUERIES).build();
  private final Cache<String, Reply> heldBack =
      cache().maximumSize(MAX_QUERIES).softValues().build();
  private final Cache<String, Reply> sent =
      cache().maximumWeight(MAX_SENT_CELLS).weigher(PastQueries::weigh).softValues().build();

  void noteSent(Reply reply) {
    statuses.put(reply.queryId(), reply.asStatus());
    sent.put(reply.queryId(), reply);
  }

  /** Keeps the reply to an asynchronous query, or to one statement in a request of several. */
  void holdBack(Reply reply) {
    statuses.put(reply.queryId(), reply.asStatus());
    heldBack.put(reply.queryId(), reply);
  }

  Reply status(String queryId) {
    return found(statuses.getIfPresent(queryId), "status", queryId);
  }

  Reply reply(String queryId) {
    Reply reply = heldBack.getIfPresent(queryId);
    return found(reply == null ? sent.getIfPresent(queryId) : reply, "reply", queryId);
  }

  private static Reply found(@Nullable Reply reply, String what, String queryId) {
    if (reply == null) {
      throw INVALID_STATE.error(
          "No %s is kept for the query %s. Read its rows with RESULT_SCAN.", what, queryId);
    }
    return reply;
  }

  /** The newest reply stays, however large. */
  private static int weigh(String queryId, Reply reply) {
    return (int) Math.max(LEAST_CELLS, Math.min(reply.cells(), MAX_SENT_CELLS));
  }

  private static CacheBuilder<Object, Object> cache() {
    return CacheBuilder.newBuilder().concurrencyLevel(1);
  }
}
