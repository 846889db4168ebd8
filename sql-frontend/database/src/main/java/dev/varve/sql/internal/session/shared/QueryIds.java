package dev.varve.sql.internal.session.shared;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids of one session's statements, in order. Only the recent ones are kept. */
public final class QueryIds {
  private final List<String> recent = new ArrayList<>();
  private long forgotten;

  public synchronized void add(String id) {
    if (recent.size() == 2 * QueryLog.MAX_STATEMENTS) {
      recent.subList(0, QueryLog.MAX_STATEMENTS).clear();
      forgotten += QueryLog.MAX_STATEMENTS;
    }
    recent.add(id);
  }

  /** Takes over the ids of a session that this new one is a fork of. */
  public void copyFrom(QueryIds original) {
    synchronized (original) {
      recent.addAll(original.recent);
      forgotten = original.forgotten;
    }
  }

  public synchronized long count() {
    return forgotten + recent.size();
  }

  /** Drops all but the first {@code count}. */
  public synchronized void truncate(long count) {
    forgotten = Math.min(forgotten, count);
    recent.subList((int) (count - forgotten), recent.size()).clear();
  }

  /** Counts from 1 for the first, or from -1 for the last. Null if there is no such statement. */
  public synchronized @Nullable String get(int index) {
    long place = index < 0 ? count() + index : index - 1L;
    if (place < 0 || place >= count()) {
      return null;
    }
    if (place < forgotten) {
      throw LIMIT_EXCEEDED.error(
          "LAST_QUERY_ID reaches back at most %,d statements.", QueryLog.MAX_STATEMENTS);
    }
    return recent.get((int) (place - forgotten));
  }
}
