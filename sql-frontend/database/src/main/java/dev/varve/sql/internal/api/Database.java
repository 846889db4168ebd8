package dev.varve.sql.internal.api;

import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A database in memory, which any number of threads may use, each through a {@link ClientSession}.
 *
 * <p>A private one lives as long as something refers to it. A named one stays for as long as the
 * JVM does, so it does not vanish when a pool closes its last connection.
 */
public final class Database {
  /** Where a session starts. */
  public static final QualifiedName DEFAULT_SCHEMA = Instance.DEFAULT_SCHEMA.qualified();

  private record Named(DatabaseUrl url, Database database) {}

  private static final Map<String, Named> NAMED = new ConcurrentHashMap<>();

  private final Instance instance;

  Database(Instance instance) {
    this.instance = instance;
  }

  /**
   * A fresh private database.
   *
   * @param clock where a manual clock starts; null for the system's clock
   */
  public static Database create(@Nullable Instant clock) {
    return new Database(
        Instances.open(clock == null ? DatabaseClock.system() : DatabaseClock.manual(clock)));
  }

  /** The database that the URL names, created if need be. */
  public static Database open(DatabaseUrl url) {
    if (url.name().isEmpty()) {
      return createFor(url);
    }
    Named named = NAMED.computeIfAbsent(url.name(), name -> new Named(url, createFor(url)));
    requireSame("clock", url.clock(), named.url().clock(), url);
    requireSame("seed", url.seed(), named.url().seed(), url);
    return named.database();
  }

  /** A named database that a connection has already created. */
  public static Database existing(String name) {
    Named named = NAMED.get(name);
    if (named == null) {
      throw ErrorCode.UNKNOWN_OBJECT.error(
          "This JVM has no Varve database named '%s'. Connect to jdbc:varve:mem:%s first.",
          name, name);
    }
    return named.database();
  }

  /** A session whose SQL may use any file. */
  public ClientSession connect() {
    return connect(FileAccess.ANY);
  }

  public ClientSession connect(FileAccess files) {
    return new ClientSession(this, instance.openSession(files));
  }

  /**
   * A private copy of all that has been committed, with the clock, streams, sequences, schedules
   * and their history. Its cost does not depend on the number of rows, and any thread may call it.
   */
  public Database fork() {
    return new Database(instance.fork());
  }

  /**
   * Makes every session, task and refresh take the opposite choice wherever Snowflake leaves one
   * open, such as which of two rows that tie comes first. A fork inherits this.
   */
  public void reverseTies(boolean reversed) {
    instance.reverseTies(reversed);
  }

  public Instant now() {
    return instance.clock().instant();
  }

  /** Moves a manual clock forward. What falls due runs before the next client's statement. */
  public void moveClock(Instant time) {
    instance.clock().moveTo(time);
  }

  /**
   * Passes every statement to an interceptor, until it is set to null. Meanwhile a task reads the
   * clock anew for each statement, so that the interceptor can let time pass.
   */
  public void intercept(@Nullable StatementInterceptor interceptor) {
    if (interceptor == null) {
      instance.intercept(null);
      return;
    }
    instance.intercept(
        (statement, session, execution) -> {
          List<Result> ran = new ArrayList<>(1);
          interceptor.intercept(
              new Outline(statement),
              new ClientSession(this, session),
              () -> ran.add(execution.apply(statement)));
          return ran.isEmpty() ? execution.apply(new Statement.NoEffect("SKIPPED")) : ran.get(0);
        });
  }

  /** The committed objects, without any session's temporary ones. */
  public CatalogView catalog() {
    return new CatalogView(instance.catalog(), SchemaObject.SHARED);
  }

  private static Database createFor(DatabaseUrl url) {
    Database database = create(url.clock());
    if (url.seed() != null) {
      database.instance.seed(url.seed());
    }
    return database;
  }

  private static void requireSame(
      String setting, @Nullable Object asked, @Nullable Object first, DatabaseUrl url) {
    if (asked != null && !asked.equals(first)) {
      throw ErrorCode.INVALID_OPTION.error(
          "The database '%s' was created with %s. Give the same, leave %s out, or use another name.",
          url.name(),
          first == null ? "no " + setting + " setting" : setting + "=" + first,
          setting);
    }
  }
}
