package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements about dbt snapshots, and the audit of any history. */
public sealed interface Snapshot extends Statement {
  ObjectName name();

  /** {@code CREATE SNAPSHOT name WITH (options) AS query}. */
  record Create(CreateMode mode, ObjectName name, Options options, Fragment query)
      implements Snapshot {}

  /** RUN SNAPSHOT. */
  record Run(ObjectName name) implements Snapshot {}

  /** {@code ALTER SNAPSHOT name ROLLBACK TO time}. */
  record RollbackTo(ObjectName name, SqlNode time) implements Snapshot {}

  /** {@code ALTER SNAPSHOT name ADOPT old AT time}. */
  record Adopt(ObjectName name, ObjectName old, SqlNode time) implements Snapshot {}

  /** {@code ALTER SNAPSHOT name SET (options)} or {@code UNSET names}. */
  record SetOptions(ObjectName name, Options set, List<Name> unset) implements Snapshot {}

  /** {@code ALTER SNAPSHOT name ALTER COLUMN column TYPE type}. */
  record SetColumnType(ObjectName name, Name column, TypeName type) implements Snapshot {}

  /**
   * CHECK HISTORY.
   *
   * @param against a query: {@code AGAINST t} arrives as {@code SELECT * FROM t}
   */
  record CheckHistory(
      ObjectName name, @Nullable Layout layout, boolean gapsAllowed, @Nullable SqlNode against)
      implements Snapshot {}

  /** {@code KEYS (keys) PERIOD (from, to [INCLUSIVE]) [OPEN END openEnd]}. */
  record Layout(
      List<Name> keys, Name from, Name to, boolean inclusive, @Nullable SqlNode openEnd) {}
}
