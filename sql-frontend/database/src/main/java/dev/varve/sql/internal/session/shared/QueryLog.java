package dev.varve.sql.internal.session.shared;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import dev.varve.engine.internal.store.Commit;
import dev.varve.sql.internal.session.result.Output;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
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

  private final int idPrefix;

  /**
   * The statements, as two lists that link backward, so that a fork shares them. When the newer
   * list is full it replaces the older.
   */
  private @Nullable Entry newer;

  private @Nullable Entry older;

  /** Statements that began before this time have expired. */
  private Instant horizon = Instant.MIN;

  /** The last commit that this log has in common with the one that it is a fork of. */
  private long forkedAt = Long.MAX_VALUE;

  private final Deque<Kept> results = new ArrayDeque<>();
  private long resultCells;
  private long serial;

  /** The states just before and just after a statement, as commits, and when it ended. */
  public record Place(long before, long after, Instant time) {
    public static Place of(Commit commit) {
      return new Place(commit.number() - 1, commit.number(), commit.time());
    }
  }

  private record Kept(String id, Instant started, Output output, long cells) {}

  /** One statement. */
  public static final class Entry {
    private final String id;
    private final Instant started;
    private final long firstSeen;
    private final @Nullable Entry previous;

    /**
     * The last commit that the earlier entries have in common with this one, if a fork parts them.
     */
    private final long forkedAt;

    private volatile @Nullable Place place;

    private Entry(
        String id, Instant started, long firstSeen, @Nullable Entry previous, long forkedAt) {
      this.id = id;
      this.started = started;
      this.firstSeen = firstSeen;
      this.previous = previous;
      this.forkedAt = forkedAt;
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

  synchronized QueryLog fork(long latestCommit) {
    QueryLog fork = new QueryLog(idPrefix);
    fork.newer = newer;
    fork.older = older;
    fork.horizon = horizon;
    fork.forkedAt = Math.min(forkedAt, latestCommit);
    fork.results.addAll(results);
    fork.resultCells = resultCells;
    fork.serial = serial;
    return fork;
  }

  /** Whether the id is of the kind that this log gives out. */
  boolean knows(String id) {
    return id.regionMatches(true, 0, new UUID((long) idPrefix << 48, 0).toString(), 0, 8);
  }

  public synchronized Entry start(Instant now, long latestCommit) {
    if (serial % MAX_STATEMENTS == 0) {
      older = newer;
      newer = null;
    }
    newer =
        new Entry(
            new UUID((long) idPrefix << 48, ++serial).toString(),
            now,
            latestCommit,
            newer,
            forkedAt);
    forkedAt = Long.MAX_VALUE;
    return newer;
  }

  /** Keeps a result for RESULT_SCAN, at the cost of the oldest. The newest stays, however large. */
  public synchronized void keep(Entry entry, Output output) {
    Kept kept = new Kept(entry.id(), entry.started, output, ResultSize.inCells(output.rows()));
    results.add(kept);
    resultCells += kept.cells;
    while (results.size() > MAX_RESULTS || (resultCells > MAX_RESULT_CELLS && results.size() > 1)) {
      dropOldestResult();
    }
  }

  synchronized void expire(Instant now) {
    while (!results.isEmpty() && results.element().started.plus(RESULT_LIFE).isBefore(now)) {
      dropOldestResult();
    }
    horizon = now.minus(STATEMENT_LIFE);
  }

  public synchronized Place place(String id) {
    Place place = find(id);
    if (place == null) {
      throw INVALID_STATE.error(
          "Statement %s marks no point in time yet: its transaction is still open.", id);
    }
    return place;
  }

  public synchronized Output result(String id) {
    find(id);
    Output output =
        results.stream()
            .filter(kept -> kept.id.equalsIgnoreCase(id))
            .map(Kept::output)
            .findAny()
            .orElse(null);
    if (output == null) {
      throw HISTORY_UNAVAILABLE.error(
          "Statement %s has no result: it failed, or the result is no longer kept. The last %,d"
              + " results are kept for a day, up to %,d cells in all.",
          id, MAX_RESULTS, MAX_RESULT_CELLS);
    }
    return output;
  }

  /** The place of a known statement, or null if it has none here. */
  private @Nullable Place find(String id) {
    long shared = forkedAt;
    int left = MAX_STATEMENTS;
    for (Entry first : Arrays.asList(newer, older)) {
      for (Entry entry = first; entry != null && left-- > 0; entry = entry.previous) {
        if (entry.id().equalsIgnoreCase(id) && !entry.started.isBefore(horizon)) {
          Place place = entry.place;
          // A transaction that was open at the fork has committed in the original only.
          return place == null || place.after() > shared ? null : place;
        }
        shared = Math.min(shared, entry.forkedAt);
      }
    }
    throw HISTORY_UNAVAILABLE.error(
        "Statement %s not found. The last %,d statements are known, for %d days.",
        id, MAX_STATEMENTS, STATEMENT_LIFE.toDays());
  }

  private void dropOldestResult() {
    resultCells -= results.remove().cells;
  }
}
