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

  /** What gives a value or rows: an expression, or a statement in parentheses. */
  sealed interface Source {}

  /** An expression as a source. */
  record Expression(SqlNode node) implements Source {}

  /** {@code [DECLARE declarations] BEGIN body [EXCEPTION handlers] END}. */
  record Block(
      List<ScriptStep> declarations,
      List<ScriptStep> body,
      List<Handler> handlers,
      Position position)
      implements ScriptStep {}

  /** A statement, and the slots that its INTO names. */
  record Sql(Statement statement, List<Integer> into, Position position)
      implements ScriptStep, Source {}

  /** {@code EXECUTE IMMEDIATE text [USING (using)]}. */
  record Dynamic(SqlNode text, List<SqlNode> using, Position position)
      implements ScriptStep, Source {}

  /** A variable of DECLARE or LET, which has a type, a value or both. */
  record Declare(int slot, @Nullable TypeName type, @Nullable Source value, Position position)
      implements ScriptStep {}

  /** {@code variable := value}. */
  record Assign(int slot, Source value, Position position) implements ScriptStep {}

  /**
   * IF or CASE.
   *
   * @param operand that of a simple CASE, which the conditions read from its slot
   */
  record Choice(
      @Nullable Operand operand,
      List<Branch> branches,
      List<ScriptStep> otherwise,
      Position position)
      implements ScriptStep {}

  /** A value that is worked out once. */
  record Operand(int slot, SqlNode value) {}

  /** {@code condition THEN body}. */
  record Branch(SqlNode condition, List<ScriptStep> body) {}

  /** The steps of a loop, and the label after its END. */
  record LoopBody(List<ScriptStep> steps, @Nullable String label) {}

  /** LOOP, WHILE with its condition before each round, or REPEAT with its UNTIL after each. */
  record Loop(
      @Nullable SqlNode condition, LoopBody body, @Nullable SqlNode until, Position position)
      implements ScriptStep {}

  /** {@code FOR counter IN [REVERSE] from TO to DO body END FOR}. Both bounds are included. */
  record Count(
      int counter, SqlNode from, SqlNode to, boolean reverse, LoopBody body, Position position)
      implements ScriptStep {}

  /**
   * {@code FOR row IN cursor DO body END FOR}.
   *
   * @param fields the slot for each place at which the body names a column of the row
   */
  record ForEach(Cursor cursor, Map<Name, Integer> fields, LoopBody body, Position position)
      implements ScriptStep {}

  /** BREAK or EXIT, or with {@code goesOn} CONTINUE or ITERATE. */
  record Jump(boolean goesOn, @Nullable String label, Position position) implements ScriptStep {}

  /** {@code RETURN value}. */
  record Return(Source value, Position position) implements ScriptStep {}

  /** {@code RETURN TABLE(resultSet)} or {@code RETURN TABLE(RESULTSET_FROM_CURSOR(cursor))}. */
  record ReturnTable(Rows rows, Position position) implements ScriptStep {}

  /** {@code RAISE [exception]}. With none, it raises again what is being handled. */
  record Raise(@Nullable Declared exception, Position position) implements ScriptStep {}

  /** A name that stands for rows. Its place tells it from another of the same name. */
  sealed interface Rows {
    Name name();
  }

  /** {@code name RESULTSET}. */
  record ResultSet(Name name) implements Rows {}

  /**
   * {@code name CURSOR FOR query | resultSet}. One of the two is given.
   *
   * @param parameters the slot of each {@code ?} in the query
   */
  record Cursor(
      Name name, @Nullable Statement query, List<Integer> parameters, @Nullable ResultSet resultSet)
      implements Rows {}

  /** Runs a statement and keeps its rows. With no statement, it declares an empty RESULTSET. */
  record Collect(ResultSet target, @Nullable Source statement, Position position)
      implements ScriptStep {}

  /** {@code OPEN cursor [USING (using)]}. */
  record Open(Cursor cursor, List<SqlNode> using, Position position) implements ScriptStep {}

  /** {@code FETCH cursor INTO variables}. */
  record Fetch(Cursor cursor, List<Integer> into, Position position) implements ScriptStep {}

  /** {@code CLOSE cursor}, or the declaration of one, which starts closed. */
  record Close(Cursor cursor, Position position) implements ScriptStep {}

  /** {@code WHEN condition OR ... [EXIT | CONTINUE] THEN body}. */
  record Handler(List<Condition> conditions, boolean goesOn, List<ScriptStep> body) {}

  /** What a handler can catch. */
  sealed interface Condition {}

  /** The conditions that need no declaration. */
  enum BuiltIn implements Condition {
    STATEMENT_ERROR,
    EXPRESSION_ERROR,
    OTHER
  }

  /** {@code name EXCEPTION (code, message)}. Its place tells it from another of the same name. */
  record Declared(Name name, int code, String message) implements Condition {}
}
