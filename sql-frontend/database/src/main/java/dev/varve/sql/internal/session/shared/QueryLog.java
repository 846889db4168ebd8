package dev.varve.sql.internal.session.shared;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.store.Commit;
import dev.varve.sql.internal.session.result.Output;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The recent statements of an instance: the commits just before and after each, and the results of
 * the latest ones. Both parts are bounded, by age as in Snowflake and by size.
 */
public final class QueryLog {
  public static final int MAX_STATEMENTS = 20_000;

  private static final Duration STATEMENT_LIFE = Duration.ofDays(14);
  private static final int MAX_RESULTS = 1_000;
  private static final long MAX_RESULT_CELLS =
      Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 64);
  private static final Duration RESULT_LIFE = Duration.ofDays(1);
  private static final long NONE = Long.MAX_VALUE;

  private final long idPrefix;
  private long serial;

  /**
   * The statements, as two lists that link backward, so that a fork can share them. When the newer
   * list is full it replaces the older.
   */
  private @Nullable Entry newer;

  private @Nullable Entry older;

  /** Statements that began before this time, in milliseconds, have expired. */
  private long horizon = Long.MIN_VALUE;

  /** The last commit before a fork, if this log was forked since its latest entry. */
  private long forkedAt = NONE;

  private final Deque<Kept> results = new ArrayDeque<>();
  private long resultCells;

  /** The states just before and just after a statement, as commits, and when it ended. */
  public record Place(long before, long after, Instant time) {
    public static Place of(Commit commit) {
      return new Place(commit.number() - 1, commit.number(), commit.time());
    }
  }

  private record Kept(long serial, long started, Output output, long cells) {}

  /** One statement. Its fields are primitives, as tens of thousands are kept. */
  public static final class Entry {
    private final long idPrefix;
    private final long serial;
    private final long started;
    private final long firstSeen;
    private final @Nullable Entry previous;

    /** The last commit before a fork, if one lies between the previous entry and this. */
    private final long forkedAt;

    private long before;

    private long ended;
    private volatile long after = NONE;

    private Entry(QueryLog log, Instant started, long latestCommit) {
      this.idPrefix = log.idPrefix;
      this.serial = log.serial;
      this.previous = log.newer;
      this.forkedAt = log.forkedAt;
      this.started = started.toEpochMilli();
      this.firstSeen = latestCommit;
    }

    public String id() {
      return new UUID(idPrefix, serial).toString();
    }

    long serial() {
      return serial;
    }

    /** The last commit when it began. */
    public long firstSeen() {
      return firstSeen;
    }

    /** A write in an open transaction gets its commits only when the transaction ends. */
    public void setPlace(Place place) {
      before = place.before();
      ended = place.time().toEpochMilli();
      after = place.after();
    }
  }

  /** Ids look like Snowflake's, but are only a prefix of 16 bits and a serial number. */
  QueryLog(long prefix) {
    this.idPrefix = prefix << 48;
  }

  synchronized QueryLog fork(long latestCommit) {
    QueryLog fork = new QueryLog(idPrefix >>> 48);
    fork.serial = serial;
    fork.newer = newer;
    fork.older = older;
    fork.horizon = horizon;
    fork.forkedAt = Math.min(forkedAt, latestCommit);
    fork.results.addAll(results);
    fork.resultCells = resultCells;
    return fork;
  }

  String idOf(long statement) {
    return new UUID(idPrefix, statement).toString();
  }

  /** Whether the id is of the kind that this log gives out. */
  boolean knows(String id) {
    return serialOf(id) > 0;
  }

  public synchronized Entry start(Instant now, long latestCommit) {
    if (serial++ % MAX_STATEMENTS == 0) {
      older = newer;
      newer = null;
    }
    newer = new Entry(this, now, latestCommit);
    forkedAt = NONE;
    return newer;
  }

  /** Keeps a result for RESULT_SCAN, evicting the oldest ones. The newest stays, however large. */
  public synchronized void keep(Entry entry, Output output) {
    // Lazy rows would hold on to their statement, and through it to a state of every table.
    RowBatch rows = RowBatch.of(output.rows().size(), output.rows().columns());
    Kept kept =
        new Kept(
            entry.serial,
            entry.started,
            Output.of(output.fields(), rows),
            ResultSize.inCells(rows));
    results.add(kept);
    resultCells += kept.cells;
    while (results.size() > MAX_RESULTS || (resultCells > MAX_RESULT_CELLS && results.size() > 1)) {
      resultCells -= results.remove().cells;
    }
  }

  synchronized void expire(Instant now) {
    long oldestResult = now.minus(RESULT_LIFE).toEpochMilli();
    while (!results.isEmpty() && results.element().started < oldestResult) {
      resultCells -= results.remove().cells;
    }
    horizon = now.minus(STATEMENT_LIFE).toEpochMilli();
  }

  synchronized void forgetResults() {
    results.clear();
    resultCells = 0;
  }

  public synchronized Place place(String id) {
    return find(id)
        .orElseThrow(
            () ->
                INVALID_STATE.error(
                    "Statement %s marks no point in time yet: its transaction is still open.", id));
  }

  public synchronized Output result(String id) {
    long wanted = serialOf(id);
    for (Kept kept : results) {
      if (kept.serial == wanted) {
        return kept.output;
      }
    }
    find(id);
    throw HISTORY_UNAVAILABLE.error(
        "Statement %s has no result: it failed, or the result is no longer kept. The last %,d"
            + " results are kept for a day, up to %,d cells in all.",
        id, MAX_RESULTS, MAX_RESULT_CELLS);
  }

  /** The place of a statement, if it has one in this log. Fails if the statement is not known. */
  @CanIgnoreReturnValue
  private Optional<Place> find(String id) {
    long wanted = serialOf(id);
    long lastSharedCommit = forkedAt;
    for (Entry first : Arrays.asList(newer, older)) {
      for (Entry entry = first; entry != null && entry.serial >= wanted; entry = entry.previous) {
        if (entry.serial == wanted
            && wanted > serial - MAX_STATEMENTS
            && entry.started >= horizon) {
          // A transaction that was open at a fork goes on in the original only.
          long after = entry.after;
          return after == NONE || after > lastSharedCommit
              ? Optional.empty()
              : Optional.of(new Place(entry.before, after, Instant.ofEpochMilli(entry.ended)));
        }
        lastSharedCommit = Math.min(lastSharedCommit, entry.forkedAt);
      }
    }
    throw HISTORY_UNAVAILABLE.error(
        "Statement %s not found. The last %,d statements are known, for %d days.",
        id, MAX_STATEMENTS, STATEMENT_LIFE.toDays());
  }

  /** 0 for text that is not an id of this log. */
  private long serialOf(String id) {
    try {
      long statement = UUID.fromString(id).getLeastSignificantBits();
      return idOf(statement).equalsIgnoreCase(id) ? statement : 0;
    } catch (IllegalArgumentException notAnId) {
      return 0;
    }
  }
}
