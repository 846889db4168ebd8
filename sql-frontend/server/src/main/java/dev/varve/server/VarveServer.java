package dev.varve.server;

import dev.varve.server.internal.Access;
import dev.varve.server.internal.Accounts;
import dev.varve.server.internal.Listener;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.DatabaseUrl;
import dev.varve.sql.internal.error.SqlError;
import java.io.IOException;
import java.util.Properties;

/**
 * A server in this process that speaks Snowflake's protocol, over plain HTTP, on a free port of
 * 127.0.0.1. It accepts any user and password, and its clients' SQL cannot use files. The protocol
 * cannot carry a statement's warnings, so they go to this class's {@link System.Logger}.
 *
 * <p>Snowflake's clients contact other hosts unless told not to; docs/dbt.md has the settings.
 */
public final class VarveServer implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(VarveServer.class.getName());

  private final Listener listener;

  private VarveServer(Listener listener) {
    this.listener = listener;
  }

  /** Serves a fresh database that follows the system's clock. */
  public static VarveServer start() throws IOException {
    return start("jdbc:varve:mem:");
  }

  /**
   * Serves the database of a URL such as {@code jdbc:varve:mem:orders;clock=2026-01-01}. One that
   * has a name is shared with this JVM's connections to the same URL.
   *
   * @throws IllegalArgumentException if Varve's JDBC driver would refuse the URL
   */
  public static VarveServer start(String url) throws IOException {
    Database database;
    try {
      database = Database.open(DatabaseUrl.parse(url, new Properties()));
    } catch (SqlError e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
    return new VarveServer(
        Listener.start(
            Accounts.sharing(database),
            Access.LOCAL,
            0,
            warning -> LOG.log(System.Logger.Level.WARNING, warning)));
  }

  /** The port on 127.0.0.1. */
  public int port() {
    return listener.address().getPort();
  }

  /** Stops listening, cancels running statements and rolls back open transactions. */
  @Override
  public void close() {
    listener.close();
  }
}
