package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Routine;
import dev.varve.sql.internal.session.Session;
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
import org.jspecify.annotations.Nullable;

/** Runs anonymous blocks and calls. All that is inside them goes through the same {@link Steps}. */
public final class Scripts implements Routine {
  private static final String BLOCK_COLUMN = "anonymous block";
  private static final int MAX_DEPTH = 16;

  /** How many blocks and calls are around those that this one runs. */
  private final int depth;

  /** The database and schema that complete a session's names. */
  private record Place(String database, @Nullable String schema) {}

  public Scripts() {
    this(0);
  }

  private Scripts(int depth) {
    this.depth = depth;
  }

  public static SqlError transactionLeftOpen() {
    return ACTIVE_TRANSACTION.error(
        "A transaction was left open, and is rolled back. End it with COMMIT.");
  }

  static boolean isScript(Statement statement) {
    return statement instanceof Scripting.Anonymous || statement instanceof Scripting.Call;
  }

  /** Runs a statement of any kind. */
  @Override
  public Output run(Statement statement, List<Value> parameters, Steps steps) {
    try {
      if (statement instanceof Scripting.Anonymous block) {
        return block(block.program(), parameters, steps);
      } else if (statement instanceof Scripting.Call call) {
        return call(call, parameters, steps);
      }
    } catch (SqlError e) {
      steps.session().noteFailure();
      throw e;
    }
    Result result = steps.execute(statement, parameters);
    return new Output(result.fields(), result.rows(), result.updateCount());
  }

  @Override
  public List<Field> describe(Statement statement, StatementContext context) {
    if (statement instanceof Scripting.Call call) {
      SchemaObject<Procedure> procedure = Procedures.named(call.name(), context);
      return List.of(new Field(procedure.name().last(), procedure.definition().result()));
    }
    return ((Scripting.Anonymous) statement).program().returns()
        ? List.of(new Field(BLOCK_COLUMN, SqlType.VARCHAR))
        : Output.STATUS;
  }

  private Output block(Program program, List<Value> parameters, Steps steps) {
    Value result = interpreter(new Slots(program, parameters), steps).run(program);
    return program.returns() ? row(BLOCK_COLUMN, result) : Output.DONE;
  }

  private Output call(Scripting.Call call, List<Value> parameters, Steps steps) {
    SchemaObject<Procedure> object =
        steps.inspect(List.of(), context -> Procedures.named(call.name(), context));
    Procedure procedure = object.definition();
    Slots slots = new Slots(procedure.body(), List.of());
    List<Value> arguments =
        steps.inspect(parameters, context -> CallArguments.evaluate(call, object, context));
    for (int i = 0; i < arguments.size(); i++) {
      slots.set(procedure.arguments().get(i).slot(), arguments.get(i));
    }
    Interpreter interpreter = interpreter(slots, steps);
    Session session = steps.session();
    Place caller =
        steps.inspect(List.of(), context -> new Place(session.database(), session.schema()));
    try {
      if (!procedure.asCaller()) {
        session.moveTo(object.schema().database(), object.schema().schema());
      }
      Value result = interpreter.run(procedure.body());
      return row(object.name().last(), interpreter.cast(result, procedure.result()));
    } catch (SqlError e) {
      throw e.inside(object.toString()).at(call.name().position());
    } finally {
      if (!procedure.asCaller()) {
        session.moveTo(caller.database(), caller.schema());
      }
    }
  }

  private Interpreter interpreter(Slots slots, Steps steps) {
    if (depth == MAX_DEPTH) {
      throw LIMIT_EXCEEDED.error("Calls can be nested at most %d deep.", MAX_DEPTH);
    }
    return new Interpreter(slots, steps, new Scripts(depth + 1));
  }

  private static Output row(String column, Value value) {
    SqlType type = value.type().kind() == SqlType.Kind.NULL ? SqlType.VARCHAR : value.type();
    return Output.of(
        List.of(new Field(column, type)), RowBatch.of(1, Column.repeat(value.cell(), 1)));
  }
}
