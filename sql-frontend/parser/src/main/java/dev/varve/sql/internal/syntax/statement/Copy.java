package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.StageLocation;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * COPY INTO, in both directions. A path is a string literal, a variable or a parameter. Options may
 * be written bare, in parentheses or in {@code WITH (...)}, with {@code =} or {@code =>}.
 */
public sealed interface Copy extends Statement {
  /** {@code COPY INTO table [(columns)] FROM 'path' [options]}. */
  record Load(ObjectName table, List<Name> columns, SqlNode path, Options options)
      implements Copy {}

  /** {@code COPY INTO 'path' FROM query [options]}; a table arrives as {@code SELECT * FROM t}. */
  record Unload(SqlNode path, SqlNode query, Options options) implements Copy {}

  /**
   * {@code COPY INTO table [(columns)] FROM location [options]}.
   *
   * @param transform the select list of {@code FROM (SELECT ... FROM location)}, or empty
   */
  record FromStage(
      ObjectName table,
      List<Name> columns,
      StageLocation location,
      List<SqlNode> transform,
      Options options)
      implements Copy {}

  /** {@code COPY INTO location FROM query [PARTITION BY partition] [options]}. */
  record ToStage(
      StageLocation location, SqlNode query, @Nullable SqlNode partition, Options options)
      implements Copy {}
}
