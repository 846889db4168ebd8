package dev.varve.testkit.internal.table;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;

/** A table's name as its user wrote it, and how its database spells the names of columns. */
public final class TableName {
  private final String name;
  private final Function<ResultColumn, String> spelling;

  private TableName(String name, Function<ResultColumn, String> spelling) {
    this.name = name;
    this.spelling = spelling;
  }

  /** A table in Varve. Text that is not a name is a syntax error, and so never reaches a query. */
  public static TableName inVarve(String name) {
    Parser.parseName(name);
    return new TableName(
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
        name, column -> quote + column.name().replace(quote, quote + quote) + quote);
  }

  public String sql(ResultColumn column) {
    return spelling.apply(column);
  }

  public ResultTable read(Connection connection) throws SQLException {
    return ResultTable.query(connection, "SELECT * FROM " + name);
  }

  @Override
  public String toString() {
    return name;
  }
}
