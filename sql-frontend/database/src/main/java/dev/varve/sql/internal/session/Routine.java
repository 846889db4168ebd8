package dev.varve.sql.internal.session;

import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.util.List;

/**
 * Runs a statement that consists of other statements, such as a block or a CALL. Each part has its
 * own transaction.
 */
public interface Routine {
  /** A client is given rows, unless the fields are those of a status. */
  Output run(Statement statement, List<Value> parameters, Steps steps);

  /** The fields that {@link #run} would give, as far as they are known beforehand. */
  List<Field> describe(Statement statement, StatementContext context);
}
