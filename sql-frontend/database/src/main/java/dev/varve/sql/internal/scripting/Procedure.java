package dev.varve.sql.internal.scripting;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A stored procedure.
 *
 * @param types those of its arguments
 * @param asCaller whether its names are completed as the caller's are, not by its own schema
 */
record Procedure(
    List<Scripting.Argument> arguments,
    List<SqlType> types,
    SqlType result,
    boolean asCaller,
    Program body)
    implements Definition {
  @Override
  public ObjectKind kind() {
    return ObjectKind.PROCEDURE;
  }

  /** Whether Snowflake would take a procedure with these arguments for the same one. */
  boolean takes(List<SqlType> others) {
    return Lists.transform(types, SqlType::kind).equals(Lists.transform(others, SqlType::kind));
  }

  /** The kinds of its arguments, in parentheses. */
  String signature() {
    return types.stream()
        .map(type -> type.kind().name())
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
