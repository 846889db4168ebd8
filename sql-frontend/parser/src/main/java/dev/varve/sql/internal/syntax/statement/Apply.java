package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import java.util.List;
import java.util.stream.Stream;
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
   * @param inherited the columns of IGNORE NULL UPDATES
   * @param sequence the time, and then the tie-breaks
   * @param scdType 1 or 2, from STORED AS SCD TYPE
   */
  record Changes(
      ObjectName table,
      SqlNode source,
      List<Name> keys,
      @Nullable ColumnChoice inherited,
      @Nullable SqlNode deleteWhen,
      @Nullable SqlNode truncateWhen,
      List<SqlNode> sequence,
      @Nullable ColumnChoice columns,
      @Nullable Integer scdType,
      @Nullable ColumnChoice tracked)
      implements Apply {
    /** Databricks writes several expressions as one {@code STRUCT(a, b)}. */
    public Changes {
      if (sequence.get(0) instanceof FunctionCall call
          && call.name().equals("STRUCT")
          && !call.arguments().isEmpty()) {
        sequence = Stream.concat(call.arguments().stream(), sequence.stream().skip(1)).toList();
      }
    }
  }

  /** APPLY SNAPSHOT. */
  record FullSnapshot(
      ObjectName table,
      SqlNode source,
      List<Name> keys,
      SqlNode asOf,
      @Nullable ColumnChoice tracked)
      implements Apply {}

  /** The named columns, or for {@code * [EXCEPT (names)]} all but those. */
  record ColumnChoice(boolean allExcept, List<Name> names) {
    public static final ColumnChoice ALL = new ColumnChoice(true, List.of());
  }
}
