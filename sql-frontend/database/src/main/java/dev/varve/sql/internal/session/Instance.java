package dev.varve.sql.internal.session;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.sql.internal.session.shared.SharedState;
import java.time.Instant;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * One account in memory: its clock, its catalog and its tables. Any number of threads may use it,
 * each through a {@link Session}. It has no thread of its own, and is closed by being forgotten.
 */
public final class Instance {
  /** Where a session starts. */
  public static final SchemaName DEFAULT_SCHEMA = new SchemaName("VARVE", SchemaName.PUBLIC);

  private final Commands commands;
  private final SharedState shared;
  private final Map<Class<?>, Object> attachments = new ConcurrentHashMap<>();
  private final AtomicLong lastSessionId = new AtomicLong();
  private SplittableRandom random = new SplittableRandom();

  public Instance(Commands commands, DatabaseClock clock) {
    this.commands = commands;
    this.shared = new SharedState(clock, DEFAULT_SCHEMA);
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
    return shared.clock();
  }

  /** The catalog as of the last commit. It is the same object until something in it changes. */
  public Catalog catalog() {
    return shared.catalog();
  }

  /** The number of the last commit. While it stays the same, no row and no definition changes. */
  public long latestCommit() {
    return shared.store().latestCommit();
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

  SharedState shared() {
    return shared;
  }
}
