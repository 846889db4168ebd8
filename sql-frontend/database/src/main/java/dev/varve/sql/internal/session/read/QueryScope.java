package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.binder.scope.UserFunction;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.function.TaskContext;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.timetravel.ChangeRange;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A statement as the planner and its plans see it. */
final class QueryScope implements CatalogReader, Environment {
  private final StatementScope scope;
  private final StatementAttempt run;
  private final Settings settings;
  private final Relations relations;

  QueryScope(StatementScope scope) {
    this.scope = scope;
    this.run = scope.run();
    this.settings = run.client().settings();
    this.relations = new Relations(scope);
  }

  @Override
  public Relation relation(QualifiedName name, @Nullable QualifiedName home) {
    return relations.describe(name, home);
  }

  @Override
  public Optional<UserFunction.Overloads> functions(
      QualifiedName name, @Nullable QualifiedName home) {
    Names names = home == null ? scope.names() : new Names(run, SchemaName.of(home));
    List<SchemaObject<StoredRoutine>> found = names.routines(ObjectKind.FUNCTION, name);
    return found.isEmpty() ? Optional.empty() : Optional.of(new StoredFunctions(found));
  }

  @Override
  public SqlType variableType(String name) {
    if (run.client().isWorker() && !run.client().variables().names().contains(name)) {
      throw UNKNOWN_VARIABLE.error(
          "A dynamic table or a task runs in a session of its own, which has no variable $%s.",
          name);
    }
    return run.client().variables().get(name).type();
  }

  @Override
  public SqlType parameterType(int index) {
    return parameter(index).type();
  }

  @Override
  public FunctionTable tableFunction(
      QualifiedName name, List<Value> positional, Map<String, Value> named) {
    if (!scope.names().routines(ObjectKind.PROCEDURE, name).isEmpty()
        && !Functions.existsInSnowflake(name.last())) {
      throw NOT_SUPPORTED.error(
          "A procedure in FROM is not supported. CALL it, and read RESULT_SCAN(LAST_QUERY_ID()).");
    }
    run.client().noteReadBeyondTables();
    Output output = scope.computedTables().call(name, positional, named, scope);
    return new FunctionTable(output.fields(), output.rows());
  }

  @Override
  public Environment environment() {
    return this;
  }

  @Override
  public RowSource open(QualifiedName table, @Nullable Moment at) {
    return relations.open(table, at);
  }

  @Override
  public TableChanges changes(QualifiedName table, ChangeRange range) {
    return relations.changes(table, range);
  }

  @Override
  public Value variable(String name) {
    return run.client().variables().get(name);
  }

  @Override
  public Value parameter(int index) {
    if (scope.isStored()) {
      throw INVALID_DEFINITION.error("A definition that is stored cannot hold a bind parameter.");
    }
    return run.parameter(index);
  }

  @Override
  public boolean reversesTies() {
    return run.shared().reversesTies();
  }

  @Override
  public void checkInterrupted() {
    run.checkInterrupted();
  }

  @Override
  public void countRowsRead(QualifiedName table, int rows) {
    run.countRowsRead(table, rows);
  }

  @Override
  public Instant now() {
    run.client().noteReadBeyondTables();
    return run.now();
  }

  @Override
  public RandomGenerator random() {
    return run.client().random();
  }

  @Override
  public @Nullable String database() {
    String name = scope.names().currentDatabase();
    return scope.catalog().container(QualifiedName.of(name)).isPresent() ? name : null;
  }

  @Override
  public @Nullable String schema() {
    String database = database();
    String name = scope.names().schemaOrNull();
    if (database == null || name == null) {
      return null;
    }
    boolean exists = scope.catalog().container(QualifiedName.of(database, name)).isPresent();
    return exists || name.equals(SchemaName.INFORMATION_SCHEMA) ? name : null;
  }

  @Override
  public String user() {
    return run.client().user();
  }

  @Override
  public String role() {
    return run.client().role();
  }

  @Override
  public @Nullable String warehouse() {
    return run.client().warehouse();
  }

  @Override
  public long sessionId() {
    return run.client().id();
  }

  @Override
  public @Nullable String lastQueryId(int index) {
    return run.client().lastQueryId(index);
  }

  @Override
  public boolean streamHasData(String name) {
    return scope.streams().hasData(Names.parse(name));
  }

  @Override
  public String pipeStatus(String name) {
    return onlyCell(ComputedTables.PIPE_STATUS, Value.of(name));
  }

  @Override
  public String ddl(String type, String name, boolean qualified) {
    return onlyCell(ComputedTables.GET_DDL, Value.of(type), Value.of(name), Value.of(qualified));
  }

  private String onlyCell(String function, Value... arguments) {
    return String.valueOf(
        tableFunction(QualifiedName.of(function), List.of(arguments), Map.of())
            .rows()
            .column(0)
            .get(0));
  }

  @Override
  public boolean cancelSession(long sessionId) {
    run.client().noteReadBeyondTables();
    return sessionId != run.client().id() && run.shared().running().cancel(sessionId);
  }

  @Override
  public @Nullable Long transactionId() {
    run.client().noteReadBeyondTables();
    return run.client().transactionId();
  }

  @Override
  public boolean abortTransaction(long transactionId) {
    run.client().noteReadBeyondTables();
    return run.shared().transactions().abort(transactionId);
  }

  @Override
  public TaskContext task() {
    TaskContext task = run.client().task();
    if (task == null) {
      throw INVALID_STATE.error("This function can be called only while a task runs.");
    }
    return task;
  }

  @Override
  public long nextValue(String sequenceName) {
    run.client().noteReadBeyondTables();
    SchemaObject<?> found = scope.names().require(ObjectKind.SEQUENCE, Names.parse(sequenceName));
    SequenceDefinition sequence = (SequenceDefinition) found.definition();
    return run.shared().counters().draw(sequence.counter(), !sequence.ordered() && reversesTies());
  }

  @Override
  public ZoneId zone() {
    return settings.zone();
  }

  @Override
  public String parameter(FormatParameter parameter) {
    return settings.parameter(parameter);
  }
}
