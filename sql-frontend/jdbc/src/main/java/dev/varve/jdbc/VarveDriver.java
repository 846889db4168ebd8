package dev.varve.jdbc;

import dev.varve.jdbc.internal.common.DriverVersion;
import dev.varve.jdbc.internal.connection.JdbcConnection;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.DatabaseUrl;
import dev.varve.sql.internal.error.SqlError;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:varve:mem:} (a private database) and {@code jdbc:varve:mem:NAME} (one
 * shared in the JVM). Either may end in {@code ;clock=2026-01-01T00:00:00} for a manual clock, and
 * {@code ;seed=1} for repeatable random values.
 */
public final class VarveDriver implements Driver {

  static {
    // DriverManager goes on to load the drivers in Calcite's jars, and they start SLF4J at once.
    QuietLogging.start();
    try {
      DriverManager.registerDriver(new VarveDriver());
    } catch (SQLException e) {
      throw new IllegalStateException("The Varve driver cannot be registered", e);
    }
  }

  /** For {@code ServiceLoader} and connection pools. Others use {@link DriverManager}. */
  public VarveDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      DatabaseUrl parsed =
          DatabaseUrl.parse(url, properties == null ? new Properties() : properties);
      return new JdbcConnection(url, Database.open(parsed).connect());
    } catch (SqlError e) {
      throw new SQLNonTransientConnectionException(e.getMessage(), "08001", e);
    }
  }

  /**
   * Connects to a private copy of a connection's database. No later write to either shows in the
   * other, and the cost does not depend on the number of rows. Any thread may call this.
   *
   * <p>The copy has the tables with their past, the streams, sequences, schedules and task history,
   * and a clock of its own with the same reading. The new connection has the given one's schema,
   * temporary objects, variables and parameters. The copy holds no thread and need not be closed.
   *
   * @param connection a Varve connection, or a pool's wrapper around one
   * @throws SQLException if the connection has an open transaction
   */
  public static Connection fork(Connection connection) throws SQLException {
    return connection.unwrap(JdbcConnection.class).fork();
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(DatabaseUrl.SCHEME);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
    return new DriverPropertyInfo[] {
      property("clock", "Where a manual clock starts, such as 2026-01-01T00:00:00", properties),
      property("seed", "A whole number that makes RANDOM and UUID_STRING repeatable", properties)
    };
  }

  private static DriverPropertyInfo property(
      String name, String description, @Nullable Properties given) {
    DriverPropertyInfo property =
        new DriverPropertyInfo(name, given == null ? null : given.getProperty(name));
    property.description = description;
    return property;
  }

  @Override
  public int getMajorVersion() {
    return DriverVersion.MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return DriverVersion.MINOR;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("The driver does not log.");
  }
}
