package dev.varve.sql.internal.session.shared;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.primitives.Longs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ids of one session's statements, in order. Only the recent ones are kept. */
public final class QueryIds {
  private final QueryLog log;
  private long[] serials = new long[8];
  private int size;
  private long forgotten;

  public QueryIds(QueryLog log) {
    this.log = log;
  }

  public synchronized void add(QueryLog.Entry statement) {
    if (size == 2 * QueryLog.MAX_STATEMENTS) {
      size = QueryLog.MAX_STATEMENTS;
      System.arraycopy(serials, size, serials, 0, size);
      forgotten += size;
    }
    serials = Longs.ensureCapacity(serials, size + 1, size);
    serials[size++] = statement.serial();
  }

  /** Takes over the ids of the session that this one is a fork of. */
  public void copyFrom(QueryIds original) {
    synchronized (original) {
      serials = Arrays.copyOf(original.serials, original.size);
      size = original.size;
      forgotten = original.forgotten;
    }
  }

  public synchronized long count() {
    return forgotten + size;
  }

  /** Drops all but the first {@code count}. */
  public synchronized void truncate(long count) {
    forgotten = Math.min(forgotten, count);
    size = (int) (count - forgotten);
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
    return log.idOf(serials[(int) (place - forgotten)]);
  }
}
