package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements about the session: transactions, variables, settings and the clock. */
public sealed interface Control extends Statement {
  /** BEGIN or START TRANSACTION. */
  record Begin(@Nullable String name) implements Control {}

  /** COMMIT. */
  record Commit() implements Control {}

  /** ROLLBACK. */
  record Rollback() implements Control {}

  /**
   * {@code SET a = value} or {@code SET (a, b) = ...}.
   *
   * @param query gives the values as its one row: {@code SET a = 1} arrives as {@code SELECT 1},
   *     and {@code SET a = (query)} as {@code SELECT (query)}
   */
  record SetVariables(List<Name> names, SqlNode query) implements Control {}

  /** UNSET. */
  record UnsetVariables(List<Name> names) implements Control {}

  /** USE. With no word after it, a name of two parts is a schema and any other a database. */
  record Use(Target target, ObjectName name) implements Control {}

  /** What USE chooses. */
  enum Target {
    DATABASE,
    SCHEMA,
    WAREHOUSE,
    ROLE
  }

  /** ALTER SESSION SET or UNSET. */
  record AlterSession(Options set, List<Name> unset) implements Control {}

  /** {@code ALTER CLOCK SET time}. */
  record SetClock(SqlNode time) implements Control {}

  /** {@code ALTER CLOCK ADVANCE '5 minutes'}; the amount is a text expression. */
  record AdvanceClock(SqlNode amount) implements Control {}
}
