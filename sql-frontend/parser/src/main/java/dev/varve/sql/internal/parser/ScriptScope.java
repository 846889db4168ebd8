package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.syntax.statement.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** What is declared at the place that the grammar has reached in a {@link Program}. */
final class ScriptScope {
  /** The names of one block or one list of steps. */
  private record Level(Map<String, Integer> variables, Map<String, Step.Declared> exceptions) {}

  /** Innermost first. */
  private final Deque<Level> levels = new ArrayDeque<>();

  private final Map<Integer, Integer> parameters = new HashMap<>();
  private int slots;
  private boolean returns;

  /** The variables of an INTO whose statement has not ended yet. */
  private List<Name> into = List.of();

  ScriptScope() {
    open();
    for (Program.Status status : Program.Status.values()) {
      levels.element().variables().put(status.name(), slots++);
    }
    open();
  }

  void open() {
    levels.push(new Level(new HashMap<>(), new HashMap<>()));
  }

  void close() {
    levels.pop();
  }

  Program program(Step.Block block) {
    return new Program(block, slots, Map.copyOf(parameters), returns);
  }

  /** The slot of a new variable. */
  int declare(Name name) {
    checkNew(name);
    levels.element().variables().put(name.text(), slots);
    return slots++;
  }

  void declareException(Name name, long code, String message) {
    checkNew(name);
    if (code > -20_000 || code < -20_999) {
      throw ErrorCode.INVALID_DEFINITION
          .error("The number of an exception must be from -20999 to -20000.")
          .at(name.position());
    }
    levels.element().exceptions().put(name.text(), new Step.Declared(name, code, message));
  }

  private void checkNew(Name name) {
    Level level = levels.element();
    if (level.variables().containsKey(name.text()) || level.exceptions().containsKey(name.text())) {
      throw ErrorCode.INVALID_DEFINITION
          .error("%s is declared twice.", name.text())
          .at(name.position());
    }
  }

  /** A slot for the client's parameter of this index. */
  int slotForParameter(int index) {
    parameters.put(slots, index);
    return slots++;
  }

  Optional<Integer> findVariable(String name) {
    return find(name, Level::variables);
  }

  int variable(Name name) {
    return findVariable(name.text()).orElseThrow(() -> unknown("variable", name, Level::variables));
  }

  int assignable(Name name) {
    int slot = variable(name);
    if (slot < Program.Status.values().length) {
      throw ErrorCode.INVALID_QUERY.error("%s cannot be set.", name.text()).at(name.position());
    }
    return slot;
  }

  Step.Declared exception(Name name) {
    return find(name.text(), Level::exceptions)
        .orElseThrow(() -> unknown("exception", name, Level::exceptions));
  }

  Step.Condition condition(Name name) {
    for (Step.BuiltIn builtIn : Step.BuiltIn.values()) {
      if (builtIn.name().equals(name.text())) {
        return builtIn;
      }
    }
    return exception(name);
  }

  private <T> Optional<T> find(String name, Function<Level, Map<String, T>> kind) {
    return levels.stream()
        .flatMap(level -> Stream.ofNullable(kind.apply(level).get(name)))
        .findFirst();
  }

  private SqlError unknown(String noun, Name name, Function<Level, Map<String, ?>> kind) {
    List<String> known =
        levels.stream().flatMap(level -> kind.apply(level).keySet().stream()).sorted().toList();
    return ErrorCode.UNKNOWN_VARIABLE
        .error(
            "No %s %s is declared here.%s",
            noun, name.text(), Suggestions.didYouMean(name.text(), known))
        .at(name.position());
  }

  Step returning(SqlNode value, Position at) {
    returns = true;
    return new Step.Return(value, at);
  }

  void into(List<Name> names) {
    checkNoInto();
    into = names;
  }

  /** A statement as a step, with the INTO that it held. */
  Step sql(Statement statement, Position at) {
    if (!(statement instanceof Statement.Query || statement instanceof Scripting.Call)) {
      checkNoInto();
    }
    List<Integer> targets = into.stream().map(this::assignable).toList();
    into = List.of();
    return new Step.Sql(statement, targets, at);
  }

  void checkNoInto() {
    if (!into.isEmpty()) {
      throw ErrorCode.SYNTAX_ERROR
          .error("INTO belongs to a SELECT or a CALL that is a statement of its own.")
          .at(into.get(0).position());
    }
  }

  static Statement call(FunctionCall call, Position at) {
    if (call.name().startsWith("SYSTEM$")) {
      throw UnsupportedSyntax.error("CALL " + call.name(), at);
    }
    if (!call.modifiers().equals(FunctionCall.Modifiers.NONE)) {
      throw ErrorCode.SYNTAX_ERROR.error("CALL takes no DISTINCT or IGNORE NULLS.").at(at);
    }
    return new Scripting.Call(
        new ObjectName.Written(call.qualifiedName(), at), call.arguments(), call.namedArguments());
  }
}
