package dev.varve.sql.internal.session;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statement that each session is running, so that any thread can cancel it. */
final class RunningStatements {
  private final Map<Long, Cancellation> bySession = new ConcurrentHashMap<>();

  /** False for a step of a block that is running, which is cancelled together with the block. */
  boolean start(long sessionId, Cancellation cancellation) {
    return bySession.putIfAbsent(sessionId, cancellation) == null;
  }

  void end(long sessionId) {
    bySession.remove(sessionId);
  }

  /** Tells whether the session was running anything. */
  boolean cancel(long sessionId) {
    Cancellation statement = bySession.get(sessionId);
    if (statement != null) {
      statement.cancel();
    }
    return statement != null;
  }
}
