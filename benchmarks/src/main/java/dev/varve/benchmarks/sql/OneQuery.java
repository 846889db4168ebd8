package dev.varve.benchmarks.sql;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least program that prints a query's one value. Its arguments are a URL and the query. */
public final class OneQuery {
  private OneQuery() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(args[1])) {
      row.next();
      System.out.println(row.getString(1));
    }
  }
}
