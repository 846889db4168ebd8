package dev.varve.sql.internal.parser;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.syntax.statement.Scripting;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** What is declared at the place that the grammar has reached in a {@link Program}. */
final class ScriptScope {
  /** The variable of a loop over a cursor, with the slots of the columns named so far. */
  private record Row(Map<Name, Integer> fields) {}

  /**
   * The names of each block or list of steps, innermost first. A variable stands for its slot, and
   * the others for a {@link Row}, a cursor, a RESULTSET or an exception.
   */
  private final Deque<Map<String, Object>> levels = new ArrayDeque<>();

  private final Map<Integer, Integer> parameters = new HashMap<>();

  /** For each loop that is being read, innermost first, the labels that its jumps have named. */
  private final Deque<List<Name>> loops = new ArrayDeque<>();

  /** While the query of a cursor is read, the slots of its parameters. */
  private @Nullable List<Integer> cursorParameters;

  private int slots;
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
    loops.push(new ArrayList<>());
  }

  /** A label stands at the end of its loop, so the jumps to it are checked only here. */
  ScriptStep.LoopBody leaveLoop(List<ScriptStep> steps, @Nullable Name label) {
    String text = label == null ? null : label.text();
    for (Name wanted : loops.pop()) {
      if (!wanted.text().equals(text)) {
        wantLabel(wanted);
      }
    }
    return new ScriptStep.LoopBody(steps, text);
  }

  ScriptStep jump(boolean goesOn, @Nullable Name label, Position at) {
    if (loops.isEmpty()) {
      throw ErrorCode.SYNTAX_ERROR.error("BREAK and CONTINUE need a loop around them.").at(at);
    }
    if (label != null) {
      wantLabel(label);
    }
    return new ScriptStep.Jump(goesOn, label == null ? null : label.text(), at);
  }

  private void wantLabel(Name label) {
    if (loops.isEmpty()) {
      throw ErrorCode.SYNTAX_ERROR
          .error("No loop around this has the label %s after its END.", label.text())
          .at(label.position());
    }
    loops.element().add(label);
  }

  ScriptStep.Operand operand(SqlNode value) {
    return new ScriptStep.Operand(slots++, value);
  }

  /** The condition of a WHEN, in a CASE with the given operand or with none. */
  static SqlNode matches(ScriptStep.@Nullable Operand operand, SqlNode when) {
    SqlParserPos at = when.getParserPosition();
    return operand == null
        ? when
        : ExpressionBuilder.compare(
            new SqlDynamicParam(operand.slot(), at), SqlKind.EQUALS, when, at);
  }

  Program program(ScriptStep.Block block) {
    return new Program(block, slots, Map.copyOf(parameters), returns);
  }

  /** The slot of a new variable. */
  int declare(Name name) {
    define(name, slots);
    return slots++;
  }

  ScriptStep.ResultSet declareResultSet(Name name) {
    return define(name, new ScriptStep.ResultSet(name));
  }

  void startCursorQuery() {
    cursorParameters = new ArrayList<>();
  }

  boolean isInCursorQuery() {
    return cursorParameters != null;
  }

  int slotForCursorParameter() {
    requireNonNull(cursorParameters).add(slots);
    return slots++;
  }

  ScriptStep.Cursor declareCursor(Name name, SqlNode query) {
    checkNoInto();
    List<Integer> bound = List.copyOf(requireNonNull(cursorParameters));
    cursorParameters = null;
    return define(name, new ScriptStep.Cursor(name, new Statement.Query(query), bound, null));
  }

  ScriptStep.Cursor declareCursor(Name name, ScriptStep.ResultSet rows) {
    return define(name, new ScriptStep.Cursor(name, null, List.of(), rows));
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
    define(name, new ScriptStep.Declared(name, (int) code, message));
  }

  @CanIgnoreReturnValue
  private <T> T define(Name name, T meaning) {
    if (levels.element().putIfAbsent(name.text(), meaning) != null) {
      throw ErrorCode.INVALID_DEFINITION
          .error("%s is declared twice.", name.text())
          .at(name.position());
    }
    return meaning;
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

  List<Integer> assignable(List<Name> names) {
    return names.stream().map(this::assignable).toList();
  }

  ScriptStep.Cursor cursor(Name name) {
    return require("cursor", name, ScriptStep.Cursor.class);
  }

  /** What a FOR loop reads: a cursor, or a new one over a RESULTSET. */
  ScriptStep.Cursor cursorOver(Name name) {
    return isResultSet(name)
        ? new ScriptStep.Cursor(name, null, List.of(), resultSet(name))
        : cursor(name);
  }

  boolean isResultSet(Name name) {
    return find(name.text(), ScriptStep.ResultSet.class).isPresent();
  }

  ScriptStep.ResultSet resultSet(Name name) {
    return require("RESULTSET", name, ScriptStep.ResultSet.class);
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

  void noteReturn() {
    returns = true;
  }

  void into(List<Name> names) {
    checkNoInto();
    into = names;
  }

  /** A statement as a step, with the INTO that it held. */
  ScriptStep.Sql sql(Statement statement, Position at) {
    if (!(statement instanceof Statement.Query || statement instanceof Scripting.Call)) {
      checkNoInto();
    }
    List<Integer> targets = assignable(into);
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
}
