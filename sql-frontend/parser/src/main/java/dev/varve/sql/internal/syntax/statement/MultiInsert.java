package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * {@code INSERT [OVERWRITE] ALL | FIRST branches [ELSE otherwise] query}.
 *
 * @param firstOnly whether a row takes only the first branch whose condition holds
 */
public record MultiInsert(
    boolean overwrite,
    boolean firstOnly,
    List<Branch> branches,
    List<Into> otherwise,
    SqlNode query)
    implements Statement {
  /** {@code [WHEN condition THEN] targets}. */
  public record Branch(@Nullable SqlNode condition, List<Into> targets) {}

  /**
   * {@code INTO table [(columns)] [VALUES (values)]}. A value may be Calcite's DEFAULT call. With
   * no values, the query's columns are inserted.
   */
  public record Into(ObjectName table, List<Name> columns, List<SqlNode> values) {}
}
