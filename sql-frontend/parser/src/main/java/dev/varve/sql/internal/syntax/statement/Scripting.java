package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements about scripting blocks and stored procedures. */
public sealed interface Scripting extends Statement {
  /** {@code [DECLARE ...] BEGIN ... END}, outside any other block. */
  record Anonymous(Program program) implements Scripting {}

  /** {@code CALL name(arguments, name => argument)}. */
  record Call(ObjectName name, List<SqlNode> arguments, Map<String, SqlNode> named)
      implements Scripting {}

  /** {@code CREATE PROCEDURE name(arguments) RETURNS result ... AS body}, in the language SQL. */
  record CreateProcedure(
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      List<Argument> arguments,
      TypeName result,
      @Nullable String comment,
      boolean asCaller,
      Program body)
      implements Scripting {}

  /** {@code DROP PROCEDURE [IF EXISTS] name(types)}. */
  record DropProcedure(boolean ifExists, ObjectName name, List<TypeName> types)
      implements Scripting {}

  /** {@code name type [DEFAULT fallback]}, and the slot in which the body finds it. */
  record Argument(String name, int slot, TypeName type, @Nullable SqlNode fallback) {}
}
