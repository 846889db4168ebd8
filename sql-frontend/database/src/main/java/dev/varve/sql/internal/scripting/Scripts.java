package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Routine;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;

/** Runs anonymous blocks and calls. All that is inside them goes through the same {@link Steps}. */
public final class Scripts implements Routine {
  private static final String BLOCK_COLUMN = "anonymous block";
  private static final int MAX_DEPTH = 16;

  /** How many blocks and calls are around those that this one runs. */
  private final int depth;

  /** Whether one of those is a procedure with owner's rights. */
  private final boolean asOwner;

  public Scripts() {
    this(0, false);
  }

  private Scripts(int depth, boolean asOwner) {
    this.depth = depth;
    this.asOwner = asOwner;
  }

  public static SqlError transactionLeftOpen() {
    return ACTIVE_TRANSACTION.error(
        "A transaction was left open, and is rolled back. End it with COMMIT.");
  }

  static boolean isScript(Statement statement) {
    return statement instanceof Scripting.Anonymous
        || statement instanceof Scripting.Immediate
        || statement instanceof Scripting.Call;
  }

  /** Runs a statement of any kind. */
  @Override
  public Output run(Statement statement, List<Value> parameters, Steps steps) {
    try {
      if (statement instanceof Scripting.Anonymous block) {
        return block(block.program(), parameters, steps);
      } else if (statement instanceof Scripting.Immediate immediate) {
        return DynamicSql.of(immediate.step(), parameters, steps)
            .run((text, using) -> inner(false).run(text, using, steps));
      } else if (statement instanceof Scripting.Call call) {
        return steps
            .inspect(parameters, context -> ProcedureCall.of(call, context))
            .run(steps, this);
      }
    } catch (SqlError e) {
      steps.session().noteFailure();
      throw e;
    }
    if (asOwner) {
      OwnersRights.check(statement);
    }
    Result result = steps.execute(statement, parameters);
    return new Output(result.fields(), result.rows(), result.updateCount());
  }

  @Override
  public List<Field> describe(Statement statement, StatementContext context) {
    if (statement instanceof Scripting.Call call) {
      return ProcedureCall.describe(call, context);
    }
    return statement instanceof Scripting.Anonymous block && !block.program().returns()
        ? Output.STATUS
        : List.of(new Field(BLOCK_COLUMN, SqlType.VARCHAR));
  }

  private Output block(Program program, List<Value> parameters, Steps steps) {
    Returned returned =
        ScriptRun.perform(
            steps,
            inner(false),
            run -> new Interpreter(new Slots(program, parameters), run).run(program));
    if (returned instanceof Returned.Table table) {
      return table.rows();
    }
    return program.returns() ? ((Returned.Scalar) returned).asRow(BLOCK_COLUMN) : Output.DONE;
  }

  /** What runs the calls and blocks inside one of this one's. Owner's rights are inherited. */
  Scripts inner(boolean withOwnersRights) {
    if (depth == MAX_DEPTH) {
      throw LIMIT_EXCEEDED.error("Calls can be nested at most %d deep.", MAX_DEPTH);
    }
    return new Scripts(depth + 1, asOwner || withOwnersRights);
  }

  boolean runsAsOwner() {
    return asOwner;
  }
}
