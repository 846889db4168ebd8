package dev.varve.sql.internal.session.shared;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.engine.internal.store.Commit;
import dev.varve.sql.internal.session.result.Output;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The recent statements of an instance: where each stands among the commits, and what the latest
 * ones gave. Both parts are bounded, by age as in Snowflake and by size.
 */
public final class QueryLog {
  public static final int MAX_STATEMENTS = 20_000;
  private static final Duration STATEMENT_LIFE = Duration.ofDays(14);
  private static final int MAX_RESULTS = 1_000;
  private static final long MAX_RESULT_CELLS = 2_000_000;
  private static final Duration RESULT_LIFE = Duration.ofDays(1);

  private final long idPrefix;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Deque<Entry> results = new ArrayDeque<>();
  private long resultCells;
  private long serial;

  /** The states just before and just after a statement, as commits, and when it ended. */
  public record Place(long before, long after, Instant time) {
    public static Place of(Commit commit) {
      return new Place(commit.number() - 1, commit.number(), commit.time());
    }
  }

  /** One statement. */
  public static final class Entry {
    private final String id;
    private final Instant started;
    private final long firstSeen;
    private volatile @Nullable Place place;
    private @Nullable Output output;
    private long cells;

    private Entry(String id, Instant started, long firstSeen) {
      this.id = id;
      this.firstSeen = firstSeen;
      this.started = started;
    }

    public String id() {
      return id;
    }

    /** The last commit when it began. */
    public long firstSeen() {
      return firstSeen;
    }

    /** A write in an open transaction has no place until that ends. */
    public void setPlace(Place place) {
      this.place = place;
    }
  }

  /** Ids look like Snowflake's, but are only these 16 bits and a serial number. */
  QueryLog(int idPrefix) {
    this.idPrefix = idPrefix;
  }

  synchronized boolean knows(String id) {
    return entries.containsKey(id.toLowerCase(Locale.ROOT));
  }

  public synchronized Entry start(Instant now, long latestCommit) {
    Entry entry = new Entry(new UUID(idPrefix << 48, ++serial).toString(), now, latestCommit);
    entries.put(entry.id, entry);
    if (entries.size() > MAX_STATEMENTS) {
      entries.remove(entries.keySet().iterator().next());
    }
    return entry;
  }

  /** Keeps a result for RESULT_SCAN, at the cost of the oldest. The newest stays, however large. */
  public synchronized void keep(Entry entry, Output output) {
    entry.output = output;
    results.add(entry);
    entry.cells = ResultSize.inCells(output.rows());
    resultCells += entry.cells;
    while (results.size() > MAX_RESULTS || (resultCells > MAX_RESULT_CELLS && results.size() > 1)) {
      dropOldestResult();
    }
  }

  synchronized void expire(Instant now) {
    while (!results.isEmpty() && results.element().started.plus(RESULT_LIFE).isBefore(now)) {
      dropOldestResult();
    }
    Iterator<Entry> oldest = entries.values().iterator();
    while (oldest.hasNext() && oldest.next().started.plus(STATEMENT_LIFE).isBefore(now)) {
      oldest.remove();
    }
  }

  public synchronized Place place(String id) {
    Place place = entry(id).place;
    if (place == null) {
      throw INVALID_STATE.error(
          "Statement %s marks no point in time yet: its transaction is still open.", id);
    }
    return place;
  }

  public synchronized Output result(String id) {
    Output output = entry(id).output;
    if (output == null) {
      throw HISTORY_UNAVAILABLE.error(
          "Statement %s has no result: it failed, or the result is no longer kept. The last %,d"
              + " results are kept for a day, up to %,d cells in all.",
          id, MAX_RESULTS, MAX_RESULT_CELLS);
    }
    return output;
  }

  private Entry entry(String id) {
    Entry entry = entries.get(id.toLowerCase(Locale.ROOT));
    if (entry == null) {
      throw HISTORY_UNAVAILABLE.error(
          "Statement %s not found. The last %,d statements are known, for %d days.",
          id, MAX_STATEMENTS, STATEMENT_LIFE.toDays());
    }
    return entry;
  }

  private void dropOldestResult() {
    Entry oldest = results.remove();
    resultCells -= oldest.cells;
    oldest.output = null;
  }
}
