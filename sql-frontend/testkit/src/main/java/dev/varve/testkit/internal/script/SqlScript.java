package dev.varve.testkit.internal.script;

import static java.util.Objects.requireNonNullElse;

import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** SQL statements, each of which knows where it was written. */
public record SqlScript(List<Part> parts) {
  public static final SqlScript EMPTY = new SqlScript(List.of());

  /**
   * One statement.
   *
   * @param file empty for a statement that the user did not write
   * @param indent how many columns the statement's later lines were indented by in the file
   * @param isCompiled whether it was made from the file, so that its lines are not the file's
   */
  public record Part(String text, String file, Position start, int indent, boolean isCompiled) {
    public static Part generated(String text) {
      return new Part(text, "", Position.START, 0, false);
    }

    public static Part compiled(String text, String file) {
      return new Part(text, file, Position.START, 0, true);
    }

    /** The place in the file of a place in the statement. */
    public Position locate(Position place) {
      if (isCompiled) {
        return start;
      }
      Position within = place.within(start);
      return place.line() == 1 ? within : new Position(within.line(), within.column() + indent);
    }

    /** Its file and first line. */
    public String place() {
      return file + ":" + start.line();
    }

    /** Another statement in the same place. */
    public Part withText(String other) {
      return new Part(other, file, start, indent, isCompiled);
    }

    /** Its text from a token on. */
    public Part from(SqlText.Token token) {
      return new Part(
          text.substring(token.offset()), file, locate(token.start()), indent, isCompiled);
    }

    /** Runs it. An error's message starts with its place in the file. */
    public void run(Connection connection) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute(text);
      } catch (SQLException e) {
        throw located(e);
      }
    }

    /** The error of this statement, with its place in the file. */
    public SQLException located(SQLException e) {
      String message =
          e.getCause() instanceof SqlError error
              ? describe(error)
              : where(Position.START) + ": " + e.getMessage();
      return new SQLException(message, e.getSQLState(), e.getErrorCode(), e);
    }

    public String describe(SqlError error) {
      return "%s: %s: %s"
          .formatted(
              where(requireNonNullElse(error.position(), Position.START)),
              error.code(),
              error.detail());
    }

    private String where(Position place) {
      return file.isEmpty()
          ? SqlText.of(text).withoutSecrets()
          : file + ":" + locate(place).line() + ":" + locate(place).column();
    }
  }

  public SqlScript {
    parts = List.copyOf(parts);
  }

  /** A script that is the whole of what messages call by the name. */
  public static SqlScript of(String name, String text) {
    return within(name, Position.START, text);
  }

  /** A script inside a file, each of whose lines starts in the same column as its first. */
  public static SqlScript within(String file, Position start, String text) {
    int indent = start.column() - 1;
    List<Part> parts = new ArrayList<>();
    for (SqlText part : SqlText.split(text)) {
      Position place =
          new Position(start.line() + part.start().line() - 1, indent + part.start().column());
      parts.add(new Part(part.text(), file, place, indent, false));
    }
    return new SqlScript(parts);
  }

  /** Statements that the user did not write, and so have no place to name. */
  public static SqlScript generated(List<String> statements) {
    return new SqlScript(statements.stream().map(Part::generated).toList());
  }

  /** Whether it was read from .sql files of its own. */
  public boolean isFromFiles() {
    return !parts.isEmpty() && isSqlFile(parts.get(0).file());
  }

  public static boolean isSqlFile(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".sql");
  }

  public SqlScript then(SqlScript next) {
    return new SqlScript(Stream.concat(parts.stream(), next.parts.stream()).toList());
  }

  public List<String> statements() {
    return parts.stream().map(Part::text).toList();
  }

  public String text() {
    return String.join(";\n", statements());
  }

  /** Runs the statements in order, up to the first that fails. */
  public void run(Connection connection) throws SQLException {
    for (Part part : parts) {
      part.run(connection);
    }
  }
}
