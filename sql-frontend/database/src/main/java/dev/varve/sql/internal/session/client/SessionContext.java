package dev.varve.sql.internal.session.client;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.function.TaskContext;
import java.time.Instant;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What a running statement may read of its session. */
public interface SessionContext {
  long id();

  /** Whether it is a background session, such as a task's run. */
  boolean isWorker();

  /** The task that it runs, if it runs one. */
  @Nullable TaskContext task();

  Settings settings();

  Variables variables();

  /** The files that its SQL may read and write. */
  FileAccess files();

  /**
   * The database in which unqualified names resolve. The database may have been dropped since it
   * was chosen.
   */
  String database();

  @Nullable String schema();

  String user();

  String role();

  @Nullable String warehouse();

  /** The current time. It does not advance in a background session. */
  Instant now();

  RandomGenerator random();

  /** As LAST_QUERY_ID gives it: -1 is the last statement that ended, even if it failed. */
  @Nullable String lastQueryId(int index);

  boolean inTransaction();

  /** Null unless a transaction is open. */
  @Nullable Long transactionId();

  /** Throws if the running statement has been cancelled. */
  void checkCancelled();

  /** Notes that a statement's outcome depends on more than the rows of tables. */
  void noteReadBeyondTables();
}
