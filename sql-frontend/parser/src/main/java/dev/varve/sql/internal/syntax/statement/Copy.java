package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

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
}
