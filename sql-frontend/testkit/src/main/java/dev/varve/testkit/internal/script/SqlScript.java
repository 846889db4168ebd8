package dev.varve.testkit.internal.script;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Script;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;

/** Statements separated by semicolons, which know where in a file they were written. */
public final class SqlScript {
  private final String name;
  private final String text;
  private final List<Script.Part> parts;
  private final UnaryOperator<Position> inFile;

  private SqlScript(String name, String text, UnaryOperator<Position> inFile) {
    this.name = name;
    this.text = text;
    this.parts = Script.split(text);
    this.inFile = inFile;
  }

  /** A script that is the whole of what messages call by the name. */
  public static SqlScript of(String name, String text) {
    return new SqlScript(name, text, UnaryOperator.identity());
  }

  /** A script inside a file, each of whose lines starts in the same column as its first. */
  public static SqlScript within(String file, Position start, String text) {
    return new SqlScript(
        file,
        text,
        place ->
            new Position(start.line() + place.line() - 1, start.column() + place.column() - 1));
  }

  /** Statements that the user did not write, and so have no place to name. */
  public static SqlScript generated(List<String> statements) {
    return of("", String.join(";\n", statements));
  }

  public String text() {
    return text;
  }

  public List<String> statements() {
    return parts.stream().map(Script.Part::text).toList();
  }

  /** Runs the statements in order, up to the first that fails. */
  public void run(Connection connection) throws SQLException {
    for (int index = 0; index < parts.size(); index++) {
      run(connection, index);
    }
  }

  /** Runs one statement. An error's message starts with its place in the file. */
  public void run(Connection connection, int index) throws SQLException {
    Script.Part part = parts.get(index);
    try (Statement statement = connection.createStatement()) {
      statement.execute(part.text());
    } catch (SQLException e) {
      throw located(e, part);
    }
  }

  /** An error that came of sending the whole text as one statement, with its place in the file. */
  public SQLException located(SQLException e) {
    return located(e, new Script.Part(text, Position.START));
  }

  private SQLException located(SQLException e, Script.Part part) {
    Position place = part.start();
    String message = String.valueOf(e.getMessage());
    if (e.getCause() instanceof SqlError error) {
      place = error.position() == null ? place : error.position().within(place);
      message = error.code() + ": " + error.detail();
    }
    place = inFile.apply(place);
    String where = name.isEmpty() ? part.text() : name + ":" + place.line() + ":" + place.column();
    return new SQLException(where + ": " + message, e.getSQLState(), e.getErrorCode(), e);
  }
}
