package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Statements that define databases, schemas, tables, views, streams and sequences, and those that
 * work alike on every kind of object.
 *
 * <p>Options written in {@code WITH (...)} and bare ones arrive in one list. {@code CLUSTER BY (a)}
 * is the text option CLUSTER_BY. Tags, COPY GRANTS, SECURE and MANAGED ACCESS leave no trace.
 */
public sealed interface Ddl extends Statement {
  /** CREATE DATABASE. */
  record CreateDatabase(CreateMode mode, Persistence persistence, ObjectName name, Options options)
      implements Ddl {}

  /** CREATE SCHEMA. */
  record CreateSchema(CreateMode mode, Persistence persistence, ObjectName name, Options options)
      implements Ddl {}

  /** CREATE TABLE with columns, a query, or both. Without a query every column has a type. */
  record CreateTable(
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      TableElements elements,
      Options options,
      @Nullable SqlNode query)
      implements Ddl {}

  /** {@code CREATE TABLE name LIKE source}. */
  record CreateTableLike(
      CreateMode mode, Persistence persistence, ObjectName name, ObjectName source, Options options)
      implements Ddl {}

  /** {@code CREATE kind name CLONE source [AT(...)]}. */
  record Clone(
      ObjectKind kind,
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      ObjectName source,
      @Nullable TimePoint at,
      Options options)
      implements Ddl {}

  /** CREATE VIEW or MATERIALIZED VIEW. The comments are those of columns, by name. */
  record CreateView(
      ObjectKind kind,
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      List<Name> columns,
      Map<String, String> comments,
      List<TableChange.SetPolicy> masks,
      Options options,
      Fragment query)
      implements Ddl {}

  /** CREATE STREAM, on a TABLE, VIEW or DYNAMIC_TABLE. */
  record CreateStream(
      CreateMode mode,
      ObjectName name,
      ObjectKind sourceKind,
      ObjectName source,
      @Nullable TimePoint at,
      Options options)
      implements Ddl {}

  /** CREATE SEQUENCE. However they are spelt, the options are START, INCREMENT and COMMENT. */
  record CreateSequence(CreateMode mode, ObjectName name, Options options) implements Ddl {}

  /** CREATE MASKING POLICY or ROW ACCESS POLICY. The parameters have a name and a type. */
  record CreatePolicy(
      ObjectKind kind,
      CreateMode mode,
      ObjectName name,
      List<ColumnDefinition> parameters,
      TypeName result,
      Fragment body,
      Options options)
      implements Ddl {}

  /** {@code ALTER kind name SET BODY -> body}. */
  record SetPolicyBody(ObjectKind kind, boolean ifExists, ObjectName name, Fragment body)
      implements Ddl {}

  /** ALTER MATERIALIZED VIEW with SUSPEND or RESUME. */
  record SuspendView(boolean ifExists, ObjectName name, boolean suspended) implements Ddl {}

  /** DROP. */
  record Drop(ObjectKind kind, boolean ifExists, ObjectName name, Dependents dependents)
      implements Ddl {}

  /** What DROP was told to do about the objects that depend on its own. */
  enum Dependents {
    UNSPECIFIED,
    CASCADE,
    RESTRICT
  }

  /** UNDROP. */
  record Undrop(ObjectKind kind, ObjectName name) implements Ddl {}

  /** {@code ALTER kind name RENAME TO newName}. */
  record Rename(ObjectKind kind, boolean ifExists, ObjectName name, ObjectName newName)
      implements Ddl {}

  /** {@code ALTER kind name SWAP WITH other}. */
  record Swap(ObjectKind kind, boolean ifExists, ObjectName name, ObjectName other)
      implements Ddl {}

  /**
   * {@code ALTER kind name SET options} or {@code UNSET names}, for any kind but tasks, dynamic
   * tables and snapshots. Both lists are empty for an ALTER that has no effect on data, such as one
   * of tags or of a column's comment, but the object must still exist.
   */
  record AlterOptions(
      ObjectKind kind, boolean ifExists, ObjectName name, Options set, List<Name> unset)
      implements Ddl {}

  /** ALTER TABLE of columns or constraints. The changes succeed or fail together. */
  record AlterTable(boolean ifExists, ObjectName name, List<TableChange> changes) implements Ddl {}

  /** {@code COMMENT ON kind name IS 'comment'}. */
  record Comment(ObjectKind kind, boolean ifExists, ObjectName name, String comment)
      implements Ddl {}
}
