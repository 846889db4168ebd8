package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.EXCEPTION_RAISED;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.Routine;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program. A transaction lies wholly inside it or wholly around it. Its course follows
 * from what its {@link Steps} answer, so the same answers lead it to the same place again.
 */
final class Interpreter {
  /** Of all loops together. A task keeps the answer of every step until its run ends. */
  private static final int MAX_ROUNDS = 100_000;

  private final Slots slots;
  private final Steps steps;

  /** Runs the calls and blocks that are statements of this program. */
  private final Routine scripts;

  /** Whether the caller has a transaction open. */
  private final boolean enclosed;

  private @Nullable RaisedError handled;
  private int rounds;

  /** A RETURN, BREAK or CONTINUE on its way out. */
  private record Exit(ScriptStep cause, Value value) {}

  Interpreter(Slots slots, Steps steps, Routine scripts) {
    this.slots = slots;
    this.steps = steps;
    this.scripts = scripts;
    this.enclosed = inTransaction();
  }

  /** What the program returns, which is NULL if it just ends. */
  Value run(Program program) {
    try {
      Value result = run(program.block()).map(Exit::value).orElse(Value.NULL);
      if (!enclosed && inTransaction()) {
        throw Scripts.transactionLeftOpen();
      }
      return result;
    } catch (RaisedError fault) {
      throw fault.error();
    } finally {
      if (!enclosed && steps.session().inTransaction()) {
        steps.session().rollback();
      }
    }
  }

  private boolean inTransaction() {
    return steps.inspect(List.of(), context -> context.session().inTransaction());
  }

  /** Like those below, it gives nothing if the steps ran to their end. */
  private Optional<Exit> run(List<ScriptStep> list) {
    for (ScriptStep step : list) {
      Optional<Exit> exit;
      try {
        exit = run(step);
      } catch (SqlError e) {
        boolean isStatement =
            step instanceof ScriptStep.Sql
                || step instanceof ScriptStep.Dynamic
                || step instanceof ScriptStep.ForEach;
        throw new RaisedError(
            isStatement ? ScriptStep.BuiltIn.STATEMENT_ERROR : ScriptStep.BuiltIn.EXPRESSION_ERROR,
            e.at(step.position()));
      }
      if (exit.isPresent()) {
        return exit;
      }
    }
    return Optional.empty();
  }

  private Optional<Exit> run(ScriptStep step) {
    if (step instanceof ScriptStep.Block block) {
      return block(block);
    } else if (step instanceof ScriptStep.If choice) {
      return run(holds(choice.condition()) ? choice.then() : choice.otherwise());
    } else if (step instanceof ScriptStep.Return end) {
      return Optional.of(new Exit(end, evaluate(end.value())));
    } else if (step instanceof ScriptStep.Break || step instanceof ScriptStep.Continue) {
      return Optional.of(new Exit(step, Value.NULL));
    } else if (step instanceof ScriptStep.While loop) {
      return repeat(loop.body(), round -> holds(loop.condition()));
    } else if (step instanceof ScriptStep.Count loop) {
      return count(loop);
    } else if (step instanceof ScriptStep.ForEach loop) {
      return forEach(loop);
    } else if (step instanceof ScriptStep.Raise raise) {
      throw raised(raise);
    } else if (step instanceof ScriptStep.Declare declare) {
      slots.set(declare.slot(), initialValue(declare));
    } else if (step instanceof ScriptStep.Assign assign) {
      slots.set(assign.slot(), evaluate(assign.value(), slots.typeOf(assign.slot())));
    } else if (step instanceof ScriptStep.Sql sql) {
      assignRow(sql.into(), execute(sql.statement(), slots.parameters()));
    } else {
      dynamic((ScriptStep.Dynamic) step);
    }
    return Optional.empty();
  }

  private Optional<Exit> block(ScriptStep.Block block) {
    run(block.declarations());
    try {
      return run(block.body());
    } catch (RaisedError fault) {
      ScriptStep.Handler handler =
          block.handlers().stream().filter(fault::isCaughtBy).findFirst().orElseThrow(() -> fault);
      RaisedError outer = handled;
      handle(fault);
      try {
        return run(handler.body());
      } finally {
        handle(outer);
      }
    }
  }

  private Optional<Exit> count(ScriptStep.Count loop) {
    if (!(evaluate(loop.from(), SqlType.number(18, 0)).cell() instanceof Long from)
        || !(evaluate(loop.to(), SqlType.number(18, 0)).cell() instanceof Long to)) {
      throw INVALID_ARGUMENT.error("The bounds of FOR cannot be NULL.");
    }
    return repeat(
        loop.body(),
        round -> {
          slots.set(loop.counter(), Value.of(loop.reverse() ? to - round : from + round).widened());
          return round <= to - from;
        });
  }

  private Optional<Exit> forEach(ScriptStep.ForEach loop) {
    Output cursor = execute(new Statement.Query(loop.query()), slots.parameters());
    List<String> names = Lists.transform(cursor.fields(), Field::name);
    Map<Integer, Integer> columnOfSlot = new HashMap<>();
    loop.fields().forEach((name, slot) -> columnOfSlot.put(slot, columnOf(name, names)));
    return repeat(
        loop.body(),
        row -> {
          if (row == cursor.rows().size()) {
            return false;
          }
          columnOfSlot.forEach((slot, column) -> slots.set(slot, valueAt(cursor, row, column)));
          return true;
        });
  }

  private static int columnOf(Name name, List<String> names) {
    if (Collections.frequency(names, name.text()) != 1) {
      throw UNKNOWN_COLUMN
          .error(
              "The cursor needs one column %s, but has (%s).",
              name.text(), String.join(", ", names))
          .at(name.position());
    }
    return names.indexOf(name.text());
  }

  private static Value valueAt(Output output, int row, int column) {
    return new Value(output.fields().get(column).type(), output.rows().column(column).get(row));
  }

  /** Runs a body for rounds counted from 0, as long as {@code starts} sets one up. */
  private Optional<Exit> repeat(List<ScriptStep> body, IntPredicate starts) {
    for (int round = 0; starts.test(round); round++) {
      if (++rounds > MAX_ROUNDS) {
        throw LIMIT_EXCEEDED.error("The loops of a block can run at most %,d rounds.", MAX_ROUNDS);
      }
      Optional<Exit> exit = run(body).filter(one -> !(one.cause() instanceof ScriptStep.Continue));
      if (exit.isPresent()) {
        return exit.filter(one -> one.cause() instanceof ScriptStep.Return);
      }
    }
    return Optional.empty();
  }

  private boolean holds(SqlNode condition) {
    return Boolean.TRUE.equals(evaluate(condition, SqlType.BOOLEAN).value());
  }

  private void handle(@Nullable RaisedError fault) {
    handled = fault;
    slots.noteFault(fault);
  }

  private RaisedError raised(ScriptStep.Raise raise) {
    ScriptStep.Declared exception = raise.exception();
    if (exception != null) {
      SqlError error =
          EXCEPTION_RAISED
              .error(
                  "Uncaught exception %s (%d): %s",
                  exception.name().text(), exception.code(), exception.message())
              .numbered(SnowflakeError.declared((int) exception.code()));
      return new RaisedError(exception, error.at(raise.position()));
    }
    if (handled == null) {
      throw INVALID_STATE.error("Outside a handler, RAISE needs the name of an exception.");
    }
    return handled;
  }

  private Value initialValue(ScriptStep.Declare declare) {
    Value value = declare.value() == null ? Value.NULL : evaluate(declare.value());
    SqlType given = value.type();
    if (declare.type() != null) {
      return cast(value, Procedures.typeOf(declare.type()));
    }
    if (given.kind() == SqlType.Kind.NULL) {
      throw TYPE_MISMATCH.error("NULL does not tell the variable's type. Declare one.");
    }
    boolean hasFraction = given.kind() == SqlType.Kind.NUMBER && given.scale() > 0;
    return cast(value, hasFraction ? SqlType.FLOAT : given.widened());
  }

  private void dynamic(ScriptStep.Dynamic step) {
    if (!(evaluate(step.text(), SqlType.VARCHAR).value() instanceof String text)) {
      throw INVALID_ARGUMENT.error("The text of EXECUTE IMMEDIATE is NULL.");
    }
    List<Value> using = step.using().stream().map(this::evaluate).toList();
    try {
      execute(Parser.parse(text), using);
    } catch (SqlError e) {
      throw e.inside("the text of EXECUTE IMMEDIATE");
    }
  }

  private Output execute(Statement statement, List<Value> parameters) {
    Result result = resultOf(statement, parameters);
    boolean counts = result.kind().writesRows() && !(statement instanceof Dml.Truncate);
    slots.noteStatement(result.queryId(), counts ? result.updateCount() : null);
    return Output.of(result.fields(), result.rows());
  }

  private Result resultOf(Statement statement, List<Value> parameters) {
    if (Scripts.isScript(statement)) {
      Function<Output, Result> end = steps.startRoutine();
      return end.apply(scripts.run(statement, parameters, steps));
    }
    if (enclosed) {
      checkLeavesTransactionAlone(statement);
    }
    return steps.execute(statement, parameters);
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

  private void assignRow(List<Integer> into, Output output) {
    if (into.isEmpty()) {
      return;
    }
    if (output.fields().size() != into.size()) {
      throw INVALID_QUERY.error(
          "INTO names %d variables for %d values.", into.size(), output.fields().size());
    }
    if (output.rows().size() != 1) {
      throw (output.rows().isEmpty() ? INVALID_QUERY : TOO_MANY_ROWS)
          .error("INTO needs one row, but the query gives %d.", output.rows().size());
    }
    for (int i = 0; i < into.size(); i++) {
      slots.set(into.get(i), cast(valueAt(output, 0, i), slots.typeOf(into.get(i))));
    }
  }

  private Value evaluate(SqlNode expression) {
    return steps.inspect(
        slots.parameters(),
        context -> {
          context.environment().checkInterrupted();
          return context.evaluate(expression);
        });
  }

  private Value evaluate(SqlNode expression, SqlType type) {
    return cast(evaluate(expression), type);
  }

  Value cast(Value value, SqlType type) {
    return steps.inspect(List.of(), context -> value.castTo(type, context.settings()));
  }
}
