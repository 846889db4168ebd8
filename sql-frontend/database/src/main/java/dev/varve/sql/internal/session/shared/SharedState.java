package dev.varve.sql.internal.session.shared;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.store.MemoryReserve;
import dev.varve.engine.internal.store.Store;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Counters;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.name.QualifiedName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What all sessions of an instance see: the clock, the tables, the catalog and the query logs. */
public final class SharedState {
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

  private final DatabaseClock clock;
  private final Store<Catalog> store;
  private final Counters counters;

  // Two logs, so that a busy schedule cannot crowd out the statements that clients refer to.
  private final QueryLog clientQueries;
  private final QueryLog workerQueries;

  private final RunningStatements running = new RunningStatements();
  private final OpenTransactions transactions = new OpenTransactions();
  private final AtomicLong lastObjectId = new AtomicLong();
  private volatile Instant nextSweep;

  /** How much of the heap was in use when data filled it, or 0 if it has room. */
  private volatile long fullAt;

  private volatile boolean reversesTies;

  /** Starts out with one empty schema. */
  public SharedState(DatabaseClock clock, SchemaName schema) {
    this.clock = clock;
    this.counters = new Counters();
    this.clientQueries = new QueryLog(0x01b0);
    this.workerQueries = new QueryLog(0x01b1);
    Instant now = clock.instant();
    this.nextSweep = now.plus(SWEEP_INTERVAL);
    Catalog catalog =
        Catalog.EMPTY.addAll(
            List.of(
                Container.of(QualifiedName.of(schema.database()), now),
                Container.of(schema.qualified(), now)),
            List.of());
    this.store = new Store<>(clock, catalog);
  }

  private SharedState(SharedState parent) {
    this.clock = parent.clock.fork();
    this.store = parent.store.fork(clock);
    this.counters = parent.counters.fork();
    this.clientQueries = parent.clientQueries.fork(latestCommit());
    this.workerQueries = parent.workerQueries.fork(latestCommit());
    this.lastObjectId.set(parent.lastObjectId.get());
    this.nextSweep = parent.nextSweep;
    this.reversesTies = parent.reversesTies;
  }

  /** An independent copy of all that has been committed. */
  public SharedState fork() {
    return store.betweenCommits(() -> new SharedState(this));
  }

  public DatabaseClock clock() {
    return clock;
  }

  /** The catalog as of the last commit. */
  public Catalog catalog() {
    return store.latest().directory();
  }

  public long latestCommit() {
    return store.latest().commit();
  }

  public Counters counters() {
    return counters;
  }

  public Store<Catalog> store() {
    return store;
  }

  public RunningStatements running() {
    return running;
  }

  public OpenTransactions transactions() {
    return transactions;
  }

  public QueryLog clientQueries() {
    return clientQueries;
  }

  public QueryLog workerQueries() {
    return workerQueries;
  }

  /** The log to ask about a query id. */
  public QueryLog logOf(String queryId) {
    return workerQueries.knows(queryId) ? workerQueries : clientQueries;
  }

  /** Whether every session, task and refresh breaks ties the other way. */
  public boolean reversesTies() {
    return reversesTies;
  }

  public void reverseTies(boolean reversed) {
    reversesTies = reversed;
  }

  public long newObjectId() {
    return lastObjectId.incrementAndGet();
  }

  /**
   * To be called when a write has run out of memory. If lasting data is to blame, rather than the
   * statement's own needs, it gives up the dropped objects and the stored results.
   *
   * @return whether there were dropped objects to give up
   */
  @CanIgnoreReturnValue
  public boolean makeRoom() {
    MemoryReserve.release();
    long used = MemoryReserve.usedAfterCollection();
    fullAt = used > Runtime.getRuntime().maxMemory() / 4 ? used : 0;
    boolean frees = fullAt > 0 && !catalog().dropped().isEmpty();
    if (fullAt > 0) {
      store.amend(this::withoutSpares);
    }
    return frees;
  }

  /** The catalog to publish. While the heap is full, a drop is final, so that it frees memory. */
  public Catalog spareMemory(Catalog catalog) {
    if (fullAt == 0 || catalog.dropped().isEmpty()) {
      return catalog;
    }
    if (MemoryReserve.usedAfterCollection() < fullAt / 4 * 3) {
      fullAt = 0;
      return catalog;
    }
    return withoutSpares(catalog);
  }

  private Catalog withoutSpares(Catalog catalog) {

    clientQueries.forgetResults();
    workerQueries.forgetResults();
    return catalog.forget(dropped -> true);
  }

  /** Periodically frees what has expired since the last commit. */
  public void sweepIfDue() {
    Instant now = clock.instant();
    if (now.isBefore(nextSweep)) {
      return;
    }
    nextSweep = now.plus(SWEEP_INTERVAL);
    store.amend(catalog -> catalog.withoutExpired(now));
    clientQueries.expire(now);
    workerQueries.expire(now);
    store.trim();
  }
}
