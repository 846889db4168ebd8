package dev.varve.sql.internal.function;

import dev.varve.sql.internal.type.Formats;
import java.time.Instant;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What functions may ask of the statement that is running. */
public interface FunctionContext extends Formats {
  /** The release that Varve passes for. Snowflake's drivers choose features by it. */
  String SNOWFLAKE_VERSION = "9.0.0";

  /** The statement's time, which does not move while it runs. */
  Instant now();

  /** The source of RANDOM and UUID_STRING. */
  RandomGenerator random();

  @Nullable String database();

  @Nullable String schema();

  String user();

  @Nullable String role();

  @Nullable String warehouse();

  long sessionId();

  /** The id of a statement of this session: -1 is the previous one, and 1 the first. */
  @Nullable String lastQueryId(int index);

  /** Whether the stream, named as in SQL, may have records. */
  boolean streamHasData(String name);

  /** The state of the pipe, named as in SQL, as JSON. */
  String pipeStatus(String name);

  /** The statements that create an object again, which is named as in SQL. */
  String ddl(String type, String name, boolean qualified);

  /** Cancels what another session is running, and tells whether there was anything. */
  boolean cancelSession(long sessionId);

  /** The id of the session's open transaction, or null. */
  @Nullable Long transactionId();

  /** Rolls back any session's transaction, and tells whether it was open. */
  boolean abortTransaction(long transactionId);

  /** The task that the statement is a part of. Fails if there is none. */
  TaskContext task();

  /** Draws from the sequence, named as in SQL. */
  long nextValue(String sequenceName);
}
