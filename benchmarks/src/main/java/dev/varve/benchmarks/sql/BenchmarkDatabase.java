package dev.varve.benchmarks.sql;

import dev.varve.jdbc.VarveDriver;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A fresh in-memory database. */
final class BenchmarkDatabase implements AutoCloseable {
  private final Connection connection;

  BenchmarkDatabase(Product product) throws SQLException {
    this(DriverManager.getConnection(product.url));
  }

  private BenchmarkDatabase(Connection connection) {
    this.connection = connection;
  }

  /** A private copy, which only Varve can make. */
  BenchmarkDatabase fork() throws SQLException {
    return new BenchmarkDatabase(VarveDriver.fork(connection));
  }

  void run(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** A digest of all that a query of whole numbers returns. */
  long digest(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      int columns = rows.getMetaData().getColumnCount();
      long digest = 0;
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          digest = 31 * digest + rows.getLong(column);
        }
      }
      return digest;
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
