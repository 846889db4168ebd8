package dev.varve.testing;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Result sets as lines of text, with cells joined by {@code " | "}. */
public final class JdbcRows {
  private JdbcRows() {}

  public static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return of(statement.executeQuery(sql));
    }
  }

  /** The named columns, or all if none is named. */
  public static List<String> of(ResultSet rows, String... labels) throws SQLException {
    List<String> lines = new ArrayList<>();
    int width = labels.length == 0 ? rows.getMetaData().getColumnCount() : labels.length;
    while (rows.next()) {
      StringJoiner cells = new StringJoiner(" | ");
      for (int i = 0; i < width; i++) {
        String text = labels.length == 0 ? rows.getString(i + 1) : rows.getString(labels[i]);
        cells.add(text == null ? "NULL" : text);
      }
      lines.add(cells.toString());
    }
    return lines;
  }
}
