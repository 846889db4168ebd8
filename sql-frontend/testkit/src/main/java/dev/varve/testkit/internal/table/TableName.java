package dev.varve.testkit.internal.table;

import dev.varve.jdbc.internal.connection.JdbcConnection;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.name.QualifiedName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's name as its user wrote it, and how its database spells the names of columns. */
public final class TableName {
  private final String name;
  private final String fullName;
  private final Function<ResultColumn, String> spelling;

  private TableName(String name, String fullName, Function<ResultColumn, String> spelling) {
    this.name = name;
    this.fullName = fullName;
    this.spelling = spelling;
  }

  /** A table in Varve. Text that is not a name is a syntax error, and so never reaches a query. */
  public static TableName inVarve(String name) {
    SqlText.parseName(name);
    return new TableName(
        name,
        name,
        column -> {
          String sql = QualifiedName.quoteIfNeeded(column.name());
          return sql.equals(column.name()) ? column.label() : sql;
        });
  }

  /** A table in any database. Its columns are always quoted, since any word may be reserved. */
  public static TableName in(Connection connection, String name) throws SQLException {
    String quote = connection.getMetaData().getIdentifierQuoteString();
    return new TableName(
        name, name, column -> quote + column.name().replace(quote, quote + quote) + quote);
  }

  public String sql(ResultColumn column) {
    return spelling.apply(column);
  }

  public ResultTable read(Connection connection) throws SQLException {
    return ResultTable.query(connection, "SELECT * FROM " + name);
  }

  /** Reads it in the middle of a Varve session's work, which goes on as if nothing had happened. */
  public ResultTable peek(ClientSession session) throws SQLException {
    Runnable restore = session.restorer();
    try {
      return ResultTable.query(new JdbcConnection("", session), "SELECT * FROM " + fullName);
    } finally {
      restore.run();
    }
  }

  /** The same table of Varve's, for a session in any schema. */
  public TableName at(QualifiedName full) {
    return new TableName(name, full.toString(), spelling);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableName table && name.equals(table.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
