package dev.varve.sql.internal.session.shared;

import dev.varve.engine.internal.store.Store;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.name.QualifiedName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** What all sessions of an instance see: the clock, the tables, the catalog and the query logs. */
public final class SharedState {
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

  private final DatabaseClock clock;
  private final Store store;
  // Two logs, so that a busy schedule cannot crowd out the statements that clients refer to.
  private final QueryLog clientQueries = new QueryLog(0x01b0);
  private final QueryLog workerQueries = new QueryLog(0x01b1);
  private final RunningStatements running = new RunningStatements();
  private final OpenTransactions transactions = new OpenTransactions();
  private final LogClaims claims = new LogClaims();
  private final AtomicLong lastObjectId = new AtomicLong();

  /** Replaced only between the store's commits, so that the two are always seen together. */
  private volatile Catalog catalog;

  private volatile Instant nextSweep;

  /** Starts out with one empty schema. */
  public SharedState(DatabaseClock clock, SchemaName schema) {
    this.clock = clock;
    this.store = new Store(clock);
    Instant now = clock.instant();
    this.nextSweep = now.plus(SWEEP_INTERVAL);
    this.catalog =
        Catalog.EMPTY.addAll(
            List.of(
                Container.of(QualifiedName.of(schema.database()), now),
                Container.of(schema.qualified(), now)),
            List.of());
  }

  public DatabaseClock clock() {
    return clock;
  }

  /** The catalog as of the last commit. */
  public Catalog catalog() {
    return catalog;
  }

  public Store store() {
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

  public long newObjectId() {
    return lastObjectId.incrementAndGet();
  }

  /** Needs the store's monitor. */
  public void publish(Catalog next) {
    if (next != catalog) {
      claims.update(next, clock.instant(), store.latestCommit());
      catalog = next;
    }
  }

  /** Changes the catalog without a commit, for housekeeping that no transaction depends on. */
  public void amend(UnaryOperator<Catalog> edit) {
    store.betweenCommits(
        () -> {
          publish(edit.apply(catalog));
          return catalog;
        });
  }

  /** Now and then lets go of what has expired by the clock alone. */
  public void sweepIfDue() {
    Instant now = clock.instant();
    if (now.isBefore(nextSweep)) {
      return;
    }
    nextSweep = now.plus(SWEEP_INTERVAL);
    amend(
        current -> {
          claims.update(current, now, store.latestCommit());
          return current.forget(dropped -> dropped.expires().isBefore(now));
        });
    clientQueries.expire(now);
    workerQueries.expire(now);
    store.trim();
  }
}
