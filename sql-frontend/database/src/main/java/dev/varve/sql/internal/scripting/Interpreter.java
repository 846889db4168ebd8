package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.TypeName;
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
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of a program. Its course follows from what its {@link Steps} answer, so the same
 * answers lead it to the same place again.
 */
final class Interpreter {
  /** Of all loops together. A task keeps the answer of every step until its run ends. */
  private static final int MAX_ROUNDS = 100_000;

  private final Slots slots;
  private final ScriptRun run;
  private final Cursors cursors = new Cursors();

  /** The innermost block whose handlers guard the running step. */
  private @Nullable Guard guard;

  private @Nullable ScriptFault handled;
  private int rounds;

  private record Guard(ScriptStep.Block block, @Nullable Guard outer) {}

  /** Why steps did not run to their end. */
  private sealed interface Exit {}

  private record Ending(Returned returned) implements Exit {}

  private record Jumping(ScriptStep.Jump jump) implements Exit {}

  /** No handler takes the fault. */
  private record Failing(ScriptFault fault) implements Exit {}

  /** Leaves the steps of a block, which then ends as {@code rest} does. */
  private record Leaving(ScriptStep.Block block, Supplier<Optional<Exit>> rest) implements Exit {}

  Interpreter(Slots slots, ScriptRun run) {
    this.slots = slots;
    this.run = run;
  }

  /** What the program returns, which is NULL if it just ends. */
  Returned run(Program program) {
    Exit exit = block(program.block()).orElse(null);
    if (exit instanceof Failing failing) {
      throw failing.fault().error();
    }
    return exit instanceof Ending ending ? ending.returned() : new Returned.Scalar(Value.NULL);
  }

  /** Like those below, it gives nothing if the steps ran to their end. */
  private Optional<Exit> run(List<ScriptStep> steps) {
    for (ScriptStep step : steps) {
      Optional<Exit> exit;
      try {
        exit = run(step);
      } catch (SqlError e) {
        exit = raise(ScriptFault.of(step, e));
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
    } else if (step instanceof ScriptStep.Choice choice) {
      return run(chosen(choice));
    } else if (step instanceof ScriptStep.Return end) {
      return Optional.of(new Ending(new Returned.Scalar(valueOf(end.value()))));
    } else if (step instanceof ScriptStep.ReturnTable end) {
      return Optional.of(new Ending(new Returned.Table(cursors.rowsOf(end.rows()))));
    } else if (step instanceof ScriptStep.Jump jump) {
      return Optional.of(new Jumping(jump));
    } else if (step instanceof ScriptStep.Loop loop) {
      return loop(loop);
    } else if (step instanceof ScriptStep.Count loop) {
      return count(loop);
    } else if (step instanceof ScriptStep.ForEach loop) {
      return forEach(loop);
    } else if (step instanceof ScriptStep.Raise raise) {
      return raise(faultOf(raise));
    }
    perform(step);
    return Optional.empty();
  }

  /** Runs a step that has no say in what comes next. */
  private void perform(ScriptStep step) {
    if (step instanceof ScriptStep.Declare declare) {
      slots.set(declare.slot(), initialValue(declare));
    } else if (step instanceof ScriptStep.Assign assign) {
      assign(assign.slot(), valueOf(assign.value()));
    } else if (step instanceof ScriptStep.Collect collect) {
      ScriptStep.Source statement = collect.statement();
      cursors.set(collect.target(), statement == null ? null : rowsOf(statement));
    } else if (step instanceof ScriptStep.Open open) {
      open(open.cursor(), open.using());
    } else if (step instanceof ScriptStep.Fetch fetch) {
      fetch(fetch);
    } else if (step instanceof ScriptStep.Close close) {
      cursors.close(close.cursor());
    } else {
      rowsOf((ScriptStep.Source) step);
    }
  }

  // Blocks and handlers.

  private Optional<Exit> block(ScriptStep.Block block) {
    Optional<Exit> exit =
        run(block.declarations()).or(() -> guarded(new Guard(block, guard), block.body()));
    return exit.orElse(null) instanceof Leaving leaving && leaving.block().equals(block)
        ? leaving.rest().get()
        : exit;
  }

  private Optional<Exit> guarded(@Nullable Guard inner, List<ScriptStep> steps) {
    Guard before = guard;
    guard = inner;
    Optional<Exit> exit = run(steps);
    guard = before;
    return exit;
  }

  /**
   * Finds a fault's handler. A CONTINUE handler runs here, and any other once its block is left.
   */
  private Optional<Exit> raise(ScriptFault fault) {
    for (Guard candidate = guard; candidate != null; candidate = candidate.outer()) {
      Guard owner = candidate;
      for (ScriptStep.Handler handler : owner.block().handlers()) {
        if (!fault.isCaughtBy(handler)) {
          continue;
        }
        return handler.goesOn()
            ? handle(fault, handler, owner)
                .map(exit -> new Leaving(owner.block(), () -> Optional.of(exit)))
            : Optional.of(new Leaving(owner.block(), () -> handle(fault, handler, owner)));
      }
    }
    return Optional.of(new Failing(fault));
  }

  private Optional<Exit> handle(ScriptFault fault, ScriptStep.Handler handler, Guard owner) {
    ScriptFault outer = handled;
    handled = fault;
    slots.noteFault(fault);
    Optional<Exit> exit = guarded(owner.outer(), handler.body());
    handled = outer;
    slots.noteFault(outer);
    return exit;
  }

  private ScriptFault faultOf(ScriptStep.Raise raise) {
    ScriptStep.Declared exception = raise.exception();
    if (exception != null) {
      return ScriptFault.raised(exception, raise.position());
    }
    if (handled == null) {
      throw INVALID_STATE.error("Outside a handler, RAISE needs the name of an exception.");
    }
    return handled;
  }

  // Branches and loops.

  private List<ScriptStep> chosen(ScriptStep.Choice choice) {
    ScriptStep.Operand operand = choice.operand();
    if (operand != null) {
      slots.set(operand.slot(), evaluate(operand.value()));
    }
    for (ScriptStep.Branch branch : choice.branches()) {
      if (holds(branch.condition())) {
        return branch.body();
      }
    }
    return choice.otherwise();
  }

  private Optional<Exit> loop(ScriptStep.Loop loop) {
    SqlNode condition = loop.condition();
    SqlNode until = loop.until();
    return repeat(
        loop.body(),
        round ->
            (condition == null || holds(condition))
                && (until == null || round == 0 || !holds(until)));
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
    if (!cursors.isOpen(loop.cursor())) {
      open(loop.cursor(), List.of());
    }
    Cursors.Reader reader = cursors.reader(loop.cursor());
    List<String> names = Lists.transform(reader.fields(), Field::name);
    Map<Integer, Integer> columnOfSlot = new HashMap<>();
    loop.fields().forEach((name, slot) -> columnOfSlot.put(slot, columnOf(name, names)));
    Optional<Exit> exit =
        repeat(
            loop.body(),
            round -> {
              Optional<List<Value>> row = reader.fetch();
              row.ifPresent(
                  values -> columnOfSlot.forEach((slot, i) -> slots.set(slot, values.get(i))));
              return row.isPresent();
            });
    cursors.close(loop.cursor());
    return exit;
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

  /** Runs a body for rounds counted from 0, as long as {@code starts} sets one up. */
  private Optional<Exit> repeat(ScriptStep.LoopBody body, IntPredicate starts) {
    for (int round = 0; starts.test(round); round++) {
      if (++rounds > MAX_ROUNDS) {
        throw LIMIT_EXCEEDED.error("The loops of a block can run at most %,d rounds.", MAX_ROUNDS);
      }
      Optional<Exit> exit = run(body.steps());
      if (exit.orElse(null) instanceof Jumping jumping && isFor(jumping.jump(), body)) {
        if (!jumping.jump().goesOn()) {
          break;
        }
      } else if (exit.isPresent()) {
        return exit;
      }
    }
    return Optional.empty();
  }

  private static boolean isFor(ScriptStep.Jump jump, ScriptStep.LoopBody loop) {
    return jump.label() == null || jump.label().equals(loop.label());
  }

  // Cursors.

  private void open(ScriptStep.Cursor cursor, List<SqlNode> using) {
    if (using.size() != cursor.parameters().size()) {
      throw UNBOUND_PARAMETER.error(
          "The cursor %s needs OPEN with %d value(s) in USING, not %d.",
          cursor.name().text(), cursor.parameters().size(), using.size());
    }
    Streams.forEachPair(
        cursor.parameters().stream(), using.stream().map(this::evaluate), slots::set);
    Statement query = cursor.query();
    cursors.open(
        cursor,
        query == null
            ? cursors.rowsOf(requireNonNull(cursor.resultSet()))
            : execute(query, slots.parameters()));
  }

  /** Variables and columns pair up by place, and those left over on either side are ignored. */
  private void fetch(ScriptStep.Fetch fetch) {
    Cursors.Reader reader = cursors.reader(fetch.cursor());
    List<Value> row = reader.fetch().orElse(Collections.nCopies(fetch.into().size(), Value.NULL));
    Streams.forEachPair(fetch.into().stream(), row.stream(), this::assign);
  }

  // Statements and values.

  private Output rowsOf(ScriptStep.Source statement) {
    if (statement instanceof ScriptStep.Dynamic dynamic) {
      return DynamicSql.of(dynamic, slots.parameters(), run.steps()).run(this::execute);
    }
    ScriptStep.Sql sql = (ScriptStep.Sql) statement;
    Output output = execute(sql.statement(), slots.parameters());
    if (!sql.into().isEmpty()) {
      Streams.forEachPair(
          sql.into().stream(), onlyRow(output, sql.into().size()).stream(), this::assign);
    }
    return output;
  }

  private Output execute(Statement statement, List<Value> parameters) {
    Result result = run.execute(statement, parameters);
    slots.noteStatement(statement, result);
    return Output.of(result.fields(), result.rows());
  }

  private static List<Value> onlyRow(Output output, int variables) {
    if (output.fields().size() != variables) {
      throw INVALID_QUERY.error(
          "INTO names %d variables for %d values.", variables, output.fields().size());
    }
    if (output.rows().size() != 1) {
      throw (output.rows().isEmpty() ? INVALID_QUERY : TOO_MANY_ROWS)
          .error("INTO needs one row, but the query gives %d.", output.rows().size());
    }
    return Cursors.row(output, 0);
  }

  private Value initialValue(ScriptStep.Declare declare) {
    Value value = declare.value() == null ? Value.NULL : valueOf(declare.value());
    SqlType given = value.type();
    TypeName declared = declare.type();
    if (declared != null) {
      return run.cast(value, SqlType.named(declared.name(), declared.arguments()));
    }
    if (given.kind() == SqlType.Kind.NULL) {
      throw TYPE_MISMATCH.error("NULL does not tell the variable's type. Declare one.");
    }
    boolean hasFraction = given.kind() == SqlType.Kind.NUMBER && given.scale() > 0;
    return run.cast(value, hasFraction ? SqlType.FLOAT : given.widened());
  }

  /** A variable has no type yet if a CONTINUE handler has passed over its declaration. */
  private void assign(int slot, Value value) {
    SqlType type = slots.typeOf(slot);
    slots.set(slot, type.kind() == SqlType.Kind.NULL ? value.widened() : run.cast(value, type));
  }

  private Value valueOf(ScriptStep.Source source) {
    return source instanceof ScriptStep.Expression expression
        ? evaluate(expression.node())
        : onlyRow(rowsOf(source), 1).get(0);
  }

  private boolean holds(SqlNode condition) {
    return Boolean.TRUE.equals(evaluate(condition, SqlType.BOOLEAN).value());
  }

  private Value evaluate(SqlNode expression) {
    return run.steps().inspect(slots.parameters(), context -> context.evaluate(expression));
  }

  private Value evaluate(SqlNode expression, SqlType type) {
    return run.cast(evaluate(expression), type);
  }
}
