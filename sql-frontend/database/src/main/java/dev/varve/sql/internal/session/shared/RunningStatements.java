package dev.varve.sql.internal.session.shared;

import dev.varve.sql.internal.api.value.Cancellation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statement that each session is running, so that any thread can cancel it. */
public final class RunningStatements {
  private final Map<Long, Cancellation> bySession = new ConcurrentHashMap<>();

  /** False for a step of a block that is running, which is cancelled together with the block. */
  public boolean start(long sessionId, Cancellation cancellation) {
    return bySession.putIfAbsent(sessionId, cancellation) == null;
  }

  public void end(long sessionId) {
    bySession.remove(sessionId);
  }

  /** Tells whether the session was running anything. */
  public boolean cancel(long sessionId) {
    Cancellation statement = bySession.get(sessionId);
    if (statement != null) {
      statement.cancel();
    }
    return statement != null;
  }
}
