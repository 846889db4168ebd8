package dev.varve.server.internal;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.server.internal.wire.Query;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MultiInsert;
import dev.varve.sql.internal.syntax.statement.Statement;
import org.apache.calcite.sql.SqlKind;

/**
 * Where a batch needs care. To Snowflake it is one statement over all the rows of bindings, while a
 * session runs the statement once for each row.
 */
final class Batches {
  private Batches() {}

  /**
   * Whether the JDBC driver may send a batch as one request. It then gets only the sum of the
   * counts and shares it out evenly, which is right only where every run inserts as many rows.
   */
  static boolean fitOneRequest(String sql) {
    Statement statement = Parser.parse(sql);
    return statement instanceof Dml.InsertValues
        || (statement instanceof Dml.Insert insert && insert.query().getKind() == SqlKind.VALUES);
  }

  /** Refuses a batch in which each run would erase the rows of the one before. */
  static void check(Query query) {
    if (query.bindings().rows().size() > 1 && overwrites(Parser.parse(query.sql()))) {
      throw NOT_SUPPORTED.error(
          "INSERT OVERWRITE is not supported as a batch."
              + " In one transaction, DELETE the rows and then INSERT the batch.");
    }
  }

  private static boolean overwrites(Statement statement) {
    return (statement instanceof Dml.InsertValues values && values.overwrite())
        || (statement instanceof Dml.Insert insert && insert.overwrite())
        || (statement instanceof MultiInsert multi && multi.overwrite());
  }
}
