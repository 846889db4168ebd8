package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.ObjectName;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements that list or describe objects. */
public sealed interface Inspection extends Statement {
  /**
   * {@code SHOW [TERSE] what [HISTORY] [LIKE 'like'] [IN scope] [STARTS WITH 'startsWith'] [LIMIT
   * limit [FROM 'from']]}.
   *
   * @param what any words, upper case and joined by one space: {@code DYNAMIC TABLES}
   */
  record Show(
      String what,
      boolean terse,
      boolean history,
      @Nullable String like,
      @Nullable Scope scope,
      @Nullable String startsWith,
      @Nullable Integer limit,
      @Nullable String from,
      Position position)
      implements Inspection {}

  /**
   * The IN of SHOW.
   *
   * @param kind ACCOUNT, SESSION, DATABASE, SCHEMA, TABLE or VIEW, if one is written
   * @param name absent for the current one
   */
  record Scope(@Nullable String kind, @Nullable ObjectName name) {}

  /** {@code DESCRIBE [kind] name}; with no kind written, it is TABLE. */
  record Describe(ObjectKind kind, ObjectName name) implements Inspection {}

  /** {@code DESCRIBE RESULT queryId}. */
  record DescribeResult(SqlNode queryId) implements Inspection {}
}
