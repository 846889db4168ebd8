package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** What is declared at the place that the grammar has reached in a {@link Program}. */
final class ScriptScope {
  /** The variable of a loop over a cursor, with the slots of the columns named so far. */
  private record Row(Map<Name, Integer> fields) {}

  /**
   * The names of each block or list of steps, innermost first. A variable stands for its slot, a
   * cursor for its query, and the others for a {@link Row} or a {@link ScriptStep.Declared}.
   */
  private final Deque<Map<String, Object>> levels = new ArrayDeque<>();

  private final Map<Integer, Integer> parameters = new HashMap<>();
  private int slots;
  private int loops;
  private boolean returns;

  /** The variables of an INTO whose statement has not ended yet. */
  private List<Name> into = List.of();

  ScriptScope() {
    open();
    for (Program.Status status : Program.Status.values()) {
      levels.element().put(status.name(), slots++);
    }
    open();
  }

  void open() {
    levels.push(new HashMap<>());
  }

  void close() {
    levels.pop();
  }

  void enterLoop() {
    loops++;
  }

  void leaveLoop() {
    loops--;
  }

  void checkInLoop(Position at) {
    if (loops == 0) {
      throw ErrorCode.SYNTAX_ERROR.error("BREAK and CONTINUE need a loop around them.").at(at);
    }
  }

  Program program(ScriptStep.Block block) {
    return new Program(block, slots, Map.copyOf(parameters), returns);
  }

  /** The slot of a new variable. */
  int declare(Name name) {
    define(name, slots);
    return slots++;
  }

  void declareCursor(Name name, SqlNode query) {
    checkNoInto();
    define(name, query);
  }

  /** Gives a map that fills as the row's columns are named. */
  Map<Name, Integer> declareRow(Name name) {
    Row row = new Row(new LinkedHashMap<>());
    define(name, row);
    return row.fields();
  }

  void declareException(Name name, long code, String message) {
    if (code > -20_000 || code < -20_999) {
      throw ErrorCode.INVALID_DEFINITION
          .error("The number of an exception must be from -20999 to -20000.")
          .at(name.position());
    }
    define(name, new ScriptStep.Declared(name, code, message));
  }

  private void define(Name name, Object meaning) {
    if (levels.element().putIfAbsent(name.text(), meaning) != null) {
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

  /** The slot of {@code variable} or of {@code row.column}, if the name is either. */
  Optional<Integer> slotOf(List<String> name, Position at) {
    return switch (name.size()) {
      case 1 -> find(name.get(0), Integer.class);
      case 2 ->
          find(name.get(0), Row.class)
              .map(row -> row.fields().computeIfAbsent(new Name(name.get(1), at), key -> slots++));
      default -> Optional.empty();
    };
  }

  int variable(Name name) {
    return require("variable", name, Integer.class);
  }

  int assignable(Name name) {
    int slot = variable(name);
    if (slot < Program.Status.values().length) {
      throw ErrorCode.INVALID_QUERY.error("%s cannot be set.", name.text()).at(name.position());
    }
    return slot;
  }

  SqlNode cursor(Name name) {
    return require("cursor", name, SqlNode.class);
  }

  ScriptStep.Declared exception(Name name) {
    return require("exception", name, ScriptStep.Declared.class);
  }

  ScriptStep.Condition condition(Name name) {
    for (ScriptStep.BuiltIn builtIn : ScriptStep.BuiltIn.values()) {
      if (builtIn.name().equals(name.text())) {
        return builtIn;
      }
    }
    return exception(name);
  }

  private <T> Optional<T> find(String name, Class<T> kind) {
    return levels.stream()
        .flatMap(level -> Stream.ofNullable(level.get(name)))
        .findFirst()
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  private <T> T require(String noun, Name name, Class<T> kind) {
    Optional<T> found = find(name.text(), kind);
    if (found.isPresent()) {
      return found.get();
    }
    List<String> known =
        levels.stream()
            .flatMap(level -> level.keySet().stream())
            .filter(other -> find(other, kind).isPresent())
            .sorted()
            .toList();
    throw ErrorCode.UNKNOWN_VARIABLE
        .error(
            "No %s %s is declared here.%s",
            noun, name.text(), Suggestions.didYouMean(name.text(), known))
        .at(name.position());
  }

  ScriptStep returning(SqlNode value, Position at) {
    returns = true;
    return new ScriptStep.Return(value, at);
  }

  void into(List<Name> names) {
    checkNoInto();
    into = names;
  }

  /** A statement as a step, with the INTO that it held. */
  ScriptStep sql(Statement statement, Position at) {
    if (!(statement instanceof Statement.Query || statement instanceof Scripting.Call)) {
      checkNoInto();
    }
    List<Integer> targets = into.stream().map(this::assignable).toList();
    into = List.of();
    return new ScriptStep.Sql(statement, targets, at);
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
