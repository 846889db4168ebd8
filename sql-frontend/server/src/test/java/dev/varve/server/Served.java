package dev.varve.server;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a fresh server with a manual clock, and a connection by Snowflake's driver. */
abstract class Served {
  VarveServer server;
  Connection connection;

  @BeforeEach
  void start() throws IOException, SQLException {
    server = VarveServer.start("jdbc:varve:mem:;clock=2026-01-01T00:00:00");
    connection = Snowflake.connect(server);
  }

  @AfterEach
  void stop() throws SQLException {
    try {
      connection.close();
    } finally {
      server.close();
    }
  }

  void run(String... statements) throws SQLException {
    Snowflake.run(connection, statements);
  }

  List<String> rows(String sql, String... columns) throws SQLException {
    return Snowflake.rows(connection, sql, columns);
  }
}
