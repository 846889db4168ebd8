package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Program}. */
public sealed interface ScriptStep {
  Position position();

  /** {@code [DECLARE declarations] BEGIN body [EXCEPTION handlers] END}. */
  record Block(
      List<ScriptStep> declarations,
      List<ScriptStep> body,
      List<Handler> handlers,
      Position position)
      implements ScriptStep {}

  /** A statement, and the slots that its INTO names. */
  record Sql(Statement statement, List<Integer> into, Position position) implements ScriptStep {}

  /** {@code EXECUTE IMMEDIATE text [USING (using)]}. */
  record Dynamic(SqlNode text, List<SqlNode> using, Position position) implements ScriptStep {}

  /** A variable of DECLARE or LET, which has a type, a value or both. */
  record Declare(int slot, @Nullable TypeName type, @Nullable SqlNode value, Position position)
      implements ScriptStep {}

  /** {@code variable := value}. */
  record Assign(int slot, SqlNode value, Position position) implements ScriptStep {}

  /** IF. An ELSEIF is the one step of {@code otherwise}. */
  record If(SqlNode condition, List<ScriptStep> then, List<ScriptStep> otherwise, Position position)
      implements ScriptStep {}

  /** {@code WHILE (condition) DO body END WHILE}. */
  record While(SqlNode condition, List<ScriptStep> body, Position position) implements ScriptStep {}

  /** {@code FOR counter IN [REVERSE] from TO to DO body END FOR}. Both bounds are included. */
  record Count(
      int counter,
      SqlNode from,
      SqlNode to,
      boolean reverse,
      List<ScriptStep> body,
      Position position)
      implements ScriptStep {}

  /**
   * {@code FOR row IN cursor DO body END FOR}.
   *
   * @param fields the slot for each place at which the body names a column of the row
   */
  record ForEach(SqlNode query, Map<Name, Integer> fields, List<ScriptStep> body, Position position)
      implements ScriptStep {}

  /** BREAK or EXIT. */
  record Break(Position position) implements ScriptStep {}

  /** CONTINUE or ITERATE. */
  record Continue(Position position) implements ScriptStep {}

  /** {@code RETURN value}. */
  record Return(SqlNode value, Position position) implements ScriptStep {}

  /** {@code RAISE [exception]}. With none, it raises again what is being handled. */
  record Raise(@Nullable Declared exception, Position position) implements ScriptStep {}

  /** {@code WHEN condition OR ... THEN body}. */
  record Handler(List<Condition> conditions, List<ScriptStep> body) {}

  /** What a handler can catch. */
  sealed interface Condition {}

  /** The conditions that need no declaration. */
  enum BuiltIn implements Condition {
    STATEMENT_ERROR,
    EXPRESSION_ERROR,
    OTHER
  }

  /** {@code name EXCEPTION (code, message)}. Its place tells it from another of the same name. */
  record Declared(Name name, long code, String message) implements Condition {}
}
