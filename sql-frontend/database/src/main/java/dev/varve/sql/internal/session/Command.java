package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import java.util.List;

/**
 * Carries out one class of statement. It keeps no state, and changes things only through its
 * context: that is undone if it fails, and when it has had to wait for a lock it is run again from
 * the start. So it takes its locks before it does anything that cannot be repeated.
 */
public interface Command<S extends Statement> {
  Output run(S statement, StatementContext context);

  /** The fields that {@link #run} would give. In this context nothing is locked or kept. */
  default List<Field> describe(S statement, StatementContext context) {
    return context.kind().returnsRows() ? run(statement, context).fields() : Output.STATUS;
  }

  /** The lines of EXPLAIN. In this context nothing is locked or kept. */
  default List<String> explain(S statement, StatementContext context) {
    throw NOT_SUPPORTED.error("EXPLAIN is not supported for this kind of statement.");
  }
}
