package dev.varve.sql.internal.session;

import dev.varve.engine.internal.store.Store;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.syntax.QualifiedName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/**
 * One account in memory: its clock, its catalog and its tables. Any number of threads may use it,
 * each through a {@link Session}. It has no thread of its own, and is closed by being forgotten.
 */
public final class Instance {
  /** Where a session starts. */
  public static final SchemaName DEFAULT_SCHEMA = new SchemaName("VARVE", SchemaName.PUBLIC);

  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

  private final Commands commands;
  private final DatabaseClock clock;
  private final Store store;
  // Two logs, so that a busy schedule cannot crowd out the statements that clients refer to.
  private final QueryLog clientQueries = new QueryLog(0x01b0);
  private final QueryLog workerQueries = new QueryLog(0x01b1);
  private final RunningStatements running = new RunningStatements();
  private final LogClaims claims = new LogClaims();
  private final Map<Class<?>, Object> attachments = new ConcurrentHashMap<>();
  private final AtomicLong lastObjectId = new AtomicLong();
  private final AtomicLong lastSessionId = new AtomicLong();
  private SplittableRandom random = new SplittableRandom();

  /** Replaced only between the store's commits, so that the two are always seen together. */
  private volatile Catalog catalog;

  private volatile Instant nextSweep;

  public Instance(Commands commands, DatabaseClock clock) {
    this.commands = commands;
    this.clock = clock;
    this.store = new Store(clock);
    Instant now = clock.instant();
    this.nextSweep = now.plus(SWEEP_INTERVAL);
    this.catalog =
        Catalog.EMPTY.addAll(
            List.of(
                Container.of(QualifiedName.of(DEFAULT_SCHEMA.database()), now),
                Container.of(DEFAULT_SCHEMA.qualified(), now)),
            List.of());
  }

  /** A client's session that may use any file. */
  public Session openSession() {
    return openSession(FileAccess.ANY);
  }

  public Session openSession(FileAccess files) {
    return new Session(this, lastSessionId.incrementAndGet(), DEFAULT_SCHEMA, files, null);
  }

  /**
   * A session for work that the instance does by itself, such as a task's run. It has the default
   * settings, and its statements set off no hooks.
   *
   * @param files what the author of the work was allowed
   * @param time what its statements read off the clock
   */
  public Session openWorker(SchemaName home, FileAccess files, Instant time) {
    return new Session(this, lastSessionId.incrementAndGet(), home, files, time);
  }

  public Commands commands() {
    return commands;
  }

  public DatabaseClock clock() {
    return clock;
  }

  /** The catalog as of the last commit. It is the same object until something in it changes. */
  public Catalog catalog() {
    return catalog;
  }

  /** The number of the last commit. While it stays the same, no row and no definition changes. */
  public long latestCommit() {
    return store.latestCommit();
  }

  /** The one object of a class in which a command area keeps its own state for this instance. */
  public <T> T attachment(Class<T> type, Function<Instance, T> create) {
    Object found = attachments.get(type);
    return type.cast(
        found != null ? found : attachments.computeIfAbsent(type, key -> create.apply(this)));
  }

  /** Makes RANDOM and UUID_STRING repeatable, in the sessions that have not yet used them. */
  public synchronized void seed(long seed) {
    random = new SplittableRandom(seed);
  }

  synchronized RandomGenerator newRandom() {
    return random.split();
  }

  Store store() {
    return store;
  }

  RunningStatements running() {
    return running;
  }

  QueryLog clientQueries() {
    return clientQueries;
  }

  QueryLog workerQueries() {
    return workerQueries;
  }

  /** The log to ask about a query id. */
  QueryLog logOf(String queryId) {
    return workerQueries.knows(queryId) ? workerQueries : clientQueries;
  }

  long newObjectId() {
    return lastObjectId.incrementAndGet();
  }

  /** Needs the store's monitor. */
  void publish(Catalog next) {
    if (next != catalog) {
      claims.update(next, clock.instant());
      catalog = next;
    }
  }

  /** Changes the catalog without a commit, for housekeeping that no transaction depends on. */
  void amend(UnaryOperator<Catalog> edit) {
    store.betweenCommits(
        () -> {
          publish(edit.apply(catalog));
          return catalog;
        });
  }

  /** Now and then lets go of what has expired by the clock alone. */
  void sweepIfDue() {
    Instant now = clock.instant();
    if (now.isBefore(nextSweep)) {
      return;
    }
    nextSweep = now.plus(SWEEP_INTERVAL);
    amend(
        current -> {
          claims.update(current, now);
          return current.forget(dropped -> dropped.expires().isBefore(now));
        });
    clientQueries.expire(now);
    workerQueries.expire(now);
    store.trim();
  }
}
