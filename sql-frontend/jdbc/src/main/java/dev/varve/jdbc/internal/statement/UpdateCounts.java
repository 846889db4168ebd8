package dev.varve.jdbc.internal.statement;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;

/** What JDBC reports as the update count. */
final class UpdateCounts {
  private UpdateCounts() {}

  /** Zero for a query, and for DDL even if it filled a table. */
  static long of(Result result) {
    return result.kind() == StatementKind.DDL || result.kind().returnsRows()
        ? 0
        : result.updateCount();
  }
}
