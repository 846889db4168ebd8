package dev.varve.sql.internal.syntax.statement;

import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.TimePoint;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Statements about what runs by the clock: dynamic tables and tasks. */
public sealed interface Schedule extends Statement {
  /**
   * CREATE DYNAMIC TABLE. It has either a query or a refresh statement. Options written in {@code
   * WITH (...)} and bare ones arrive in one list, with LAG spelt TARGET_LAG.
   *
   * @param frozenWhere FROZEN WHERE or IMMUTABLE WHERE
   * @param refresh REFRESH USING, which may be any statement as far as the parser knows
   */
  record CreateDynamicTable(
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      TableElements elements,
      Options options,
      @Nullable Fragment frozenWhere,
      @Nullable ObjectName backfillFrom,
      @Nullable TimePoint startAt,
      @Nullable Fragment query,
      @Nullable Body refresh)
      implements Schedule {}

  /** {@code ALTER DYNAMIC TABLE a [, b ...] REFRESH}. */
  record Refresh(boolean ifExists, List<ObjectName> names) implements Schedule {}

  /** ALTER DYNAMIC TABLE. */
  record AlterDynamicTable(boolean ifExists, ObjectName name, Change change) implements Schedule {}

  /** CREATE TASK. */
  record CreateTask(
      CreateMode mode,
      ObjectName name,
      Options options,
      List<ObjectName> after,
      @Nullable Fragment when,
      Body body)
      implements Schedule {}

  /** ALTER TASK. */
  record AlterTask(boolean ifExists, ObjectName name, Change change) implements Schedule {}

  /** {@code EXECUTE TASK name [AWAIT]}. */
  record ExecuteTask(ObjectName name, boolean await) implements Schedule {}

  /** {@code SELECT SYSTEM$TASK_DEPENDENTS_ENABLE(root)}, or the same with CALL. */
  record ResumeGraph(SqlNode root) implements Schedule {}

  /** A stored statement, perhaps a scripting block, with its source text. */
  record Body(Statement statement, String text, Position position) {}

  /** What an ALTER does. */
  sealed interface Change {}

  /** SUSPEND. */
  record Suspend() implements Change {}

  /** RESUME. */
  record Resume() implements Change {}

  /** SET or UNSET of options. Both lists are empty for a change that has no effect on data. */
  record SetOptions(Options set, List<Name> unset) implements Change {}

  /** Of a dynamic table: SET FROZEN WHERE, or with no condition UNSET FROZEN WHERE. */
  record SetFrozen(@Nullable Fragment condition) implements Change {}

  /** Of a task: ADD AFTER. */
  record AddAfter(List<ObjectName> tasks) implements Change {}

  /** Of a task: REMOVE AFTER. */
  record RemoveAfter(List<ObjectName> tasks) implements Change {}

  /** Of a task: MODIFY AS. */
  record SetBody(Body body) implements Change {}

  /** Of a task: MODIFY WHEN, or with no condition REMOVE WHEN. */
  record SetWhen(@Nullable Fragment condition) implements Change {}
}
