package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;

/**
 * The statements of one run of a block or a procedure, in either language. A transaction lies
 * wholly inside the run or wholly around it.
 */
final class ScriptRun {
  private final Steps steps;

  /** Runs the calls and blocks that are statements of this run. */
  private final Scripts scripts;

  /** Whether the caller has a transaction open. */
  private final boolean enclosed;

  private ScriptRun(Steps steps, Scripts scripts) {
    this.steps = steps;
    this.scripts = scripts;
    this.enclosed = inTransaction();
  }

  /** Runs a body, and rolls back any transaction that it leaves open. */
  static <T> T perform(Steps steps, Scripts scripts, Function<ScriptRun, T> body) {
    ScriptRun run = new ScriptRun(steps, scripts);
    try {
      T result = body.apply(run);
      if (!run.enclosed && run.inTransaction()) {
        throw Scripts.transactionLeftOpen();
      }
      return result;
    } finally {
      if (!run.enclosed && steps.session().inTransaction()) {
        steps.session().rollback();
      }
    }
  }

  Steps steps() {
    return steps;
  }

  Result execute(Statement statement, List<Value> parameters) {
    if (Scripts.isScript(statement)) {
      Function<Output, Result> end = steps.startRoutine();
      return end.apply(scripts.run(statement, parameters, steps));
    }
    if (scripts.runsAsOwner()) {
      OwnersRights.check(statement);
    }
    if (enclosed) {
      checkLeavesTransactionAlone(statement);
    }
    return steps.execute(statement, parameters);
  }

  Value cast(Value value, SqlType type) {
    return steps.inspect(List.of(), context -> value.castTo(type, context.settings()));
  }

  private boolean inTransaction() {
    return steps.inspect(List.of(), context -> context.session().inTransaction());
  }

  private void checkLeavesTransactionAlone(Statement statement) {
    if (statement instanceof Control.Begin) {
      throw NOT_SUPPORTED.error(
          "A transaction of a block or a procedure inside that of its caller is not supported.");
    }
    StatementKind kind = steps.session().commands().kindOf(statement);
    if (kind == StatementKind.TRANSACTION
        || kind == StatementKind.DDL
        || setsAutocommit(statement)) {
      throw ACTIVE_TRANSACTION.error(
          "This statement would end the caller's transaction, which only the caller may do.");
    }
  }

  private static boolean setsAutocommit(Statement statement) {
    return statement instanceof Control.AlterSession alter
        && (alter.set().find(Settings.AUTOCOMMIT).isPresent()
            || Name.texts(alter.unset()).contains(Settings.AUTOCOMMIT));
  }
}
