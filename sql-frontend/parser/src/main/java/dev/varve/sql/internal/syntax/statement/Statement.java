package dev.varve.sql.internal.syntax.statement;

import org.apache.calcite.sql.SqlNode;

/** One parsed statement. */
public sealed interface Statement
    permits Statement.Query,
        Statement.Explain,
        Statement.NoEffect,
        Dml,
        MultiInsert,
        Apply,
        Scripting,
        Ddl,
        Schedule,
        Snapshot,
        Copy,
        Staging,
        Control,
        Inspection {

  /** SELECT, WITH, VALUES or a set operation. */
  record Query(SqlNode query) implements Statement {}

  /** {@code EXPLAIN [USING TEXT | TABULAR] statement}. */
  record Explain(Statement statement) implements Statement {}

  /**
   * A statement about something that has no bearing on data: warehouses, roles, users, grants and
   * tags.
   *
   * @param description its first words, such as {@code CREATE WAREHOUSE}
   */
  record NoEffect(String description) implements Statement {}
}
