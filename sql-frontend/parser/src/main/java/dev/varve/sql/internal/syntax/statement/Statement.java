package dev.varve.sql.internal.syntax.statement;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** One parsed statement. */
public sealed interface Statement
    permits Statement.Query,
        Statement.Explain,
        Statement.Block,
        Statement.NoEffect,
        Dml,
        Apply,
        Ddl,
        Schedule,
        Snapshot,
        Copy,
        Control,
        Inspection {

  /** SELECT, WITH, VALUES or a set operation. */
  record Query(SqlNode query) implements Statement {}

  /** {@code EXPLAIN [USING TEXT | TABULAR] statement}. */
  record Explain(Statement statement) implements Statement {}

  /** {@code BEGIN statement; ... END}, with no variables or control flow. */
  record Block(List<Statement> statements) implements Statement {}

  /**
   * A statement about something that has no bearing on data: warehouses, roles, users, grants and
   * tags.
   *
   * @param description its first words, such as {@code CREATE WAREHOUSE}
   */
  record NoEffect(String description) implements Statement {}
}
