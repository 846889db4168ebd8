package dev.varve.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import dev.varve.sql.internal.parser.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database with one of each kind of object, and a valid statement of each kind for it. */
final class Samples {
  static final ImmutableList<String> SET_UP = script("set-up.sql");
  static final ImmutableList<String> STATEMENTS = script("statements.sql");

  private Samples() {}

  static Connection open() throws SQLException {
    Connection db = DriverManager.getConnection("jdbc:varve:mem:;clock=2026-01-01T00:00:00;seed=1");
    for (String sql : SET_UP) {
      run(db, sql);
    }
    return db;
  }

  /** Runs any statement, and gives its rows as text. */
  static List<String> run(Connection db, String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      return run(statement, sql);
    }
  }

  static List<String> run(Statement statement, String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        StringJoiner line = new StringJoiner(" | ");
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          line.add(rows.getString(column));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  private static ImmutableList<String> script(String name) {
    try {
      String text = Resources.toString(Resources.getResource(Samples.class, name), UTF_8);
      return Script.split(text).stream()
          .map(Script.Part::text)
          .collect(ImmutableList.toImmutableList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
