package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.TypeName;
import dev.varve.sql.internal.syntax.statement.Statement;
import org.apache.calcite.sql.SqlNode;

/** Parses Snowflake's dialect. Every method gives a result or throws {@link SqlError}. */
public final class Parser {
  private Parser() {}

  /** One statement, which may end in a semicolon. The same text usually gives the same object. */
  public static Statement parse(String sql) {
    return missing(Statement.class);
  }

  /** How many parameter values the statement needs. */
  public static int parameterCount(String sql) {
    return missing(Integer.class);
  }

  /** One expression. The same text usually gives the same object. */
  public static SqlNode parseExpression(String sql) {
    return missing(SqlNode.class);
  }

  /** A name such as {@code db.s."My table"}. */
  public static QualifiedName parseName(String text) {
    return missing(QualifiedName.class);
  }

  /** A data type such as {@code NUMBER(10, 2)}. */
  public static TypeName parseType(String text) {
    return missing(TypeName.class);
  }

  private static <T> T missing(Class<T> type) {
    throw ErrorCode.NOT_SUPPORTED.error("No grammar for %s is in this build.", type);
  }
}
