package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements that feed observations to a history. */
public sealed interface Apply extends Statement {
  ObjectName table();

  /** The input as a query: {@code FROM t} arrives as {@code SELECT * FROM t}. */
  SqlNode source();

  List<Name> keys();

  /**
   * APPLY CHANGES.
   *
   * @param time the first expression of SEQUENCE BY
   * @param tieBreak the second
   * @param scdType 1 or 2, from STORED AS SCD TYPE
   */
  record Changes(
      ObjectName table,
      SqlNode source,
      List<Name> keys,
      boolean ignoreNullUpdates,
      @Nullable SqlNode deleteWhen,
      SqlNode time,
      @Nullable SqlNode tieBreak,
      @Nullable ColumnChoice columns,
      @Nullable Integer scdType,
      @Nullable ColumnChoice tracked)
      implements Apply {}

  /** APPLY SNAPSHOT. */
  record FullSnapshot(
      ObjectName table,
      SqlNode source,
      List<Name> keys,
      SqlNode asOf,
      @Nullable ColumnChoice tracked)
      implements Apply {}

  /** The named columns, or for {@code * [EXCEPT (names)]} all but those. */
  record ColumnChoice(boolean allExcept, List<Name> names) {}
}
