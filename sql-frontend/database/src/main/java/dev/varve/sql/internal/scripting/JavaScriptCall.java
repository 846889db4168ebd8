package dev.varve.sql.internal.scripting;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.javascript.JavaScriptRoutine;
import dev.varve.sql.internal.javascript.SqlAccess;
import dev.varve.sql.internal.javascript.Surroundings;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.List;

/** One call of a procedure in JavaScript, whose statements run as those of a block do. */
final class JavaScriptCall implements SqlAccess, Surroundings {
  private final ScriptRun run;
  private final Steps steps;

  JavaScriptCall(ScriptRun run) {
    this.run = run;
    this.steps = run.steps();
  }

  Value call(SchemaObject<StoredRoutine> procedure, List<Value> arguments) {
    StoredRoutine routine = procedure.definition();
    return new JavaScriptRoutine(
            procedure.name().last(), routine.parameters(), routine.declaration().text())
        .callAsProcedure(arguments, routine.results().get(0).type(), this, this);
  }

  @Override
  public Result execute(String sql, List<Value> binds) {
    return run.execute(Parser.parse(sql), binds);
  }

  @Override
  public boolean canBeCaught(SqlError error) {
    return !ScriptFault.isFatal(error);
  }

  @Override
  public Formats formats() {
    return steps.inspect(List.of(), StatementContext::settings);
  }

  @Override
  public Instant now() {
    // A task's clock stands still, so a run that starts again reads the same time.
    steps.session().noteReadBeyondTables();
    return steps.session().now();
  }

  @Override
  public long seed() {
    return steps.inspect(List.of(), context -> context.environment().random().nextLong());
  }

  @Override
  public void checkCancelled() {
    steps.checkCancelled();
  }
}
