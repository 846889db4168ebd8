package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.OverloadResolution;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.RoutineDeclaration;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.type.Cast;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;

/** The procedure that a CALL means, with a value of the right type for each of its parameters. */
record ProcedureCall(SchemaObject<StoredRoutine> object, List<Value> arguments, Position position) {
  static ProcedureCall of(Scripting.Call call, StatementContext context) {
    List<SchemaObject<StoredRoutine>> overloads = overloads(call, context);
    List<Value> positional = call.arguments().stream().map(context::evaluate).toList();
    Map<String, Value> named = Map.copyOf(Maps.transformValues(call.named(), context::evaluate));
    OverloadResolution types =
        new OverloadResolution(
            Lists.transform(positional, Value::type), Maps.transformValues(named, Value::type));
    SchemaObject<StoredRoutine> object = Names.at(call.name(), () -> types.choose(overloads));
    StoredRoutine procedure = object.definition();
    List<Value> arguments = new ArrayList<>();
    for (Field parameter : procedure.parameters()) {
      int index = arguments.size();
      Value value = index < positional.size() ? positional.get(index) : named.get(parameter.name());
      if (value == null) {
        SqlNode fallback =
            requireNonNull(procedure.declaration().arguments().get(index).fallback());
        value = context.in(object.schema()).evaluate(fallback);
      }
      arguments.add(value.castTo(parameter.type(), context.settings()));
    }
    return new ProcedureCall(object, arguments, call.name().position());
  }

  /** The fields of a call. Its arguments are not worked out, so only their number chooses. */
  static List<Field> describe(Scripting.Call call, StatementContext context) {
    OverloadResolution unknown =
        new OverloadResolution(
            Collections.nCopies(call.arguments().size(), SqlType.NULL),
            Maps.transformValues(call.named(), node -> SqlType.NULL));
    SchemaObject<StoredRoutine> object =
        Names.at(call.name(), () -> unknown.choose(overloads(call, context)));
    List<Field> results = object.definition().results();
    return object.definition().returnsTable() && !results.isEmpty()
        ? results
        : List.of(
            new Field(
                object.name().last(), results.isEmpty() ? SqlType.VARCHAR : results.get(0).type()));
  }

  private static List<SchemaObject<StoredRoutine>> overloads(
      Scripting.Call call, StatementContext context) {
    Names names = context.names();
    List<SchemaObject<StoredRoutine>> found =
        Names.at(
            call.name(), () -> names.routines(ObjectKind.PROCEDURE, names.written(call.name())));
    return found.isEmpty()
        ? RoutineOverloads.of(names.require(ObjectKind.PROCEDURE, call.name()))
        : found;
  }

  Output run(Steps steps, Scripts caller) {
    boolean asCaller = object.definition().asCaller();
    Scripts inner = caller.inner(!asCaller);
    Supplier<Output> body = () -> ScriptRun.perform(steps, inner, run -> result(run(run), run));
    try {
      return asCaller ? body.get() : OwnersRights.within(object.schema(), steps, body);
    } catch (SqlError e) {
      throw e.inside(object.toString()).at(position);
    }
  }

  private Returned run(ScriptRun run) {
    RoutineDeclaration declared = object.definition().declaration();
    if (declared.strict() && arguments.stream().anyMatch(value -> value.cell() == null)) {
      return new Returned.Scalar(Value.NULL);
    }
    if (!(declared.body() instanceof RoutineDeclaration.Block block)) {
      return new Returned.Scalar(new JavaScriptCall(run).call(object, arguments));
    }
    Slots slots = new Slots(block.program(), List.of());
    for (int i = 0; i < arguments.size(); i++) {
      slots.set(Program.argumentSlot(i), arguments.get(i));
    }
    return new Interpreter(slots, run).run(block.program());
  }

  private Output result(Returned returned, ScriptRun run) {
    StoredRoutine procedure = object.definition();
    if (procedure.returnsTable() && returned instanceof Returned.Table table) {
      return run.steps()
          .inspect(List.of(), context -> asDeclared(table.rows(), context.settings()));
    }
    if (!(returned instanceof Returned.Scalar scalar
        && procedure.declaration().returns() instanceof RoutineDeclaration.Scalar declared)) {
      throw TYPE_MISMATCH.error(
          "RETURNS TABLE and RETURN TABLE(...) go together, and this run had only one of them.");
    }
    if (declared.notNull() && scalar.value().cell() == null) {
      throw NULL_NOT_ALLOWED.error("It returned NULL, but its result is declared NOT NULL.");
    }
    return new Returned.Scalar(run.cast(scalar.value(), procedure.results().get(0).type()))
        .asRow(object.name().last());
  }

  private Output asDeclared(Output table, Formats formats) {
    List<Field> declared = object.definition().results();
    if (declared.isEmpty()) {
      return table;
    }
    if (declared.size() != table.fields().size()) {
      throw TYPE_MISMATCH.error(
          "It declares %d column(s), but returned %d.", declared.size(), table.fields().size());
    }
    Column[] columns = new Column[declared.size()];
    for (int i = 0; i < columns.length; i++) {
      Cast cast = Cast.of(table.fields().get(i).type(), declared.get(i).type());
      columns[i] = cast.apply(table.rows().column(i), formats);
    }
    return Output.of(declared, RowBatch.of(table.rows().size(), columns));
  }
}
