package dev.varve.testkit.internal.run;

import static java.util.Objects.requireNonNull;

import dev.varve.jdbc.VarveDriver;
import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A database that a pipeline may do anything to. On Varve it has a manual clock, and can fork. */
public final class ScratchDatabase implements AutoCloseable {
  private final Connection connection;
  private final @Nullable ClientSession session;

  private ScratchDatabase(Connection connection, boolean onVarve) throws SQLException {
    this.connection = connection;
    this.session = onVarve ? connection.unwrap(SessionConnection.class).session() : null;
  }

  /** An empty database; on Varve, unless there is another. */
  public static ScratchDatabase open(@Nullable Callable<Connection> other) {
    try {
      return new ScratchDatabase(other == null ? Varve.open() : other.call(), other == null);
    } catch (Exception e) {
      throw new InvalidInput("Cannot open the database: " + e.getMessage(), e);
    }
  }

  /** Runs a part of the set-up. Any failure is the user's mistake. */
  public void prepare(SqlScript script) {
    try {
      script.run(connection);
    } catch (SQLException e) {
      close();
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  public Connection connection() {
    return connection;
  }

  public boolean isOnVarve() {
    return session != null;
  }

  /** On Varve only, like the methods below. */
  public ClientSession session() {
    return requireNonNull(session);
  }

  public ScratchDatabase fork() {
    try {
      return new ScratchDatabase(VarveDriver.fork(connection), true);
    } catch (SQLException e) {
      throw new InvalidInput("The SQL leaves a transaction open. End it with COMMIT.", e);
    }
  }

  /** The clock's reading in UTC. */
  public LocalDateTime now() {
    return LocalDateTime.ofInstant(session().database().now(), ZoneOffset.UTC);
  }

  /** Moves the clock on, unless it is already later, and runs what falls due on the way. */
  public void moveClock(LocalDateTime time, boolean schedulesAreLive) throws SQLException {
    if (!time.isAfter(now())) {
      return;
    }
    if (schedulesAreLive) {
      Varve.setClock(connection, time);
    } else {
      session().database().moveClock(time.toInstant(ZoneOffset.UTC));
    }
  }

  @Override
  public void close() {
    try {
      if (!isOnVarve()) {
        connection.close();
      }
    } catch (SQLException e) {
      throw new InvalidInput("Cannot close the database: " + e.getMessage(), e);
    }
  }
}
