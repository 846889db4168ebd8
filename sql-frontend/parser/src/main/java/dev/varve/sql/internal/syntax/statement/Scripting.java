package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Statements about scripting blocks, and about routines: procedures and functions. */
public sealed interface Scripting extends Statement {
  /** {@code [DECLARE ...] BEGIN ... END}, outside any other block. */
  record Anonymous(Program program) implements Scripting {}

  /** {@code EXECUTE IMMEDIATE text [USING (using)]}, outside a block. */
  record Immediate(ScriptStep.Dynamic step) implements Scripting {}

  /** {@code CALL name(arguments, name => argument)}. */
  record Call(ObjectName name, List<SqlNode> arguments, Map<String, SqlNode> named)
      implements Scripting {}

  /** CREATE PROCEDURE or CREATE FUNCTION. */
  record CreateRoutine(
      ObjectKind kind,
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      RoutineDeclaration declaration)
      implements Scripting {}

  /** {@code DROP routine}. */
  record DropRoutine(Overload routine) implements Scripting {}

  /** {@code DESCRIBE routine}. */
  record DescribeRoutine(Overload routine) implements Scripting {}

  /** {@code ALTER routine RENAME TO newName}. */
  record RenameRoutine(Overload routine, ObjectName newName) implements Scripting {}

  /** {@code ALTER routine EXECUTE AS CALLER | OWNER}. */
  record SetRights(Overload routine, boolean asCaller) implements Scripting {}

  /** SET or UNSET of a routine's options, or COMMENT ON it. */
  record AlterRoutine(Overload routine, Options set, List<Name> unset) implements Scripting {}

  /** {@code PROCEDURE | FUNCTION [IF EXISTS] name(types)}. */
  record Overload(ObjectKind kind, boolean ifExists, ObjectName name, List<TypeName> types) {}
}
