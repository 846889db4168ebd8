package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements that write rows directly. SELF is an ordinary name to the parser. */
public sealed interface Dml extends Statement {
  /** The table that is written. */
  ObjectName table();

  /**
   * {@code INSERT [OVERWRITE] INTO table [deleting] [(columns)] query}. The query may be VALUES,
   * and there a value may be Calcite's DEFAULT call.
   */
  record Insert(
      ObjectName table,
      boolean overwrite,
      List<Name> columns,
      SqlNode query,
      @Nullable Deleting deleting)
      implements Dml {}

  /** An INSERT whose VALUES hold only literals and parameters, so that nothing needs planning. */
  record InsertValues(ObjectName table, boolean overwrite, List<Name> columns, LiteralRows rows)
      implements Dml {}

  /**
   * {@code UPDATE table [FOR PORTION OF ...] [alias] SET ... [FROM from] [WHERE where]}.
   *
   * @param from a FROM item, which is a join if several are listed
   */
  record Update(
      ObjectName table,
      @Nullable Name alias,
      @Nullable Portion portion,
      List<Assignment> assignments,
      @Nullable SqlNode from,
      @Nullable SqlNode where)
      implements Dml {}

  /** {@code DELETE FROM table [FOR PORTION OF ...] [alias] [USING using] [WHERE where]}. */
  record Delete(
      ObjectName table,
      @Nullable Name alias,
      @Nullable Portion portion,
      @Nullable SqlNode using,
      @Nullable SqlNode where)
      implements Dml {}

  /**
   * MERGE. The parser has refused clauses that can never be reached.
   *
   * @param source a FROM item, with its alias
   */
  record Merge(
      ObjectName table, @Nullable Name alias, SqlNode source, SqlNode on, List<MergeClause> clauses)
      implements Dml {}

  /** {@code TRUNCATE [TABLE] [IF EXISTS] table}. */
  record Truncate(ObjectName table, boolean ifExists) implements Dml {}

  /** {@code [AS alias] [USING (using) usingAlias] DELETING WHERE (condition)}. */
  record Deleting(
      @Nullable Name alias,
      @Nullable SqlNode using,
      @Nullable Name usingAlias,
      SqlNode condition) {}

  /** {@code [qualifier.]column = value}. The value may be Calcite's DEFAULT call. */
  record Assignment(List<String> qualifier, Name column, SqlNode value) {}

  /** {@code FOR PORTION OF period FROM from TO to}. */
  record Portion(Name period, SqlNode from, SqlNode to) {}
}
