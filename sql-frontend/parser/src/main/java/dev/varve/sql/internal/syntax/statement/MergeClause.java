package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Name;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** {@code WHEN [NOT] MATCHED [AND condition] THEN ...}. */
public sealed interface MergeClause {
  @Nullable SqlNode condition();

  Position position();

  /** Whether the clause is for source rows that have a partner in the target. */
  default boolean matched() {
    return !(this instanceof Insert || this instanceof InsertAllByName);
  }

  /** {@code UPDATE SET assignments}. */
  record Update(@Nullable SqlNode condition, List<Dml.Assignment> assignments, Position position)
      implements MergeClause {}

  /** UPDATE ALL BY NAME. */
  record UpdateAllByName(@Nullable SqlNode condition, Position position) implements MergeClause {}

  /** DELETE. */
  record Delete(@Nullable SqlNode condition, Position position) implements MergeClause {}

  /** {@code INSERT [(columns)] VALUES (values)}. A value may be Calcite's DEFAULT call. */
  record Insert(
      @Nullable SqlNode condition, List<Name> columns, List<SqlNode> values, Position position)
      implements MergeClause {}

  /** INSERT ALL BY NAME. */
  record InsertAllByName(@Nullable SqlNode condition, Position position) implements MergeClause {}
}
