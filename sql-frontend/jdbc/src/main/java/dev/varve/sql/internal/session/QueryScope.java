package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;

import dev.varve.engine.internal.column.RowSource;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.execution.ChangeRange;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.Moment;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.namespace.Namespace;
import dev.varve.sql.internal.namespace.Relation;
import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A statement as the planner and its plans see it. */
final class QueryScope implements Namespace, Environment {
  private final StatementContext context;
  private final Run run;
  private final Settings settings;
  private final Relations relations;

  QueryScope(StatementContext context) {
    this.context = context;
    this.run = context.run();
    this.settings = run.session.settings();
    this.relations = new Relations(context);
  }

  @Override
  public Relation relation(QualifiedName name, @Nullable QualifiedName home) {
    return relations.describe(name, home);
  }

  @Override
  public SqlType variableType(String name) {
    if (run.session.isWorker() && !run.session.variables().names().contains(name)) {
      throw UNKNOWN_VARIABLE.error(
          "A dynamic table or a task runs in a session of its own, which has no variable $%s.",
          name);
    }
    return run.session.variables().get(name).type();
  }

  @Override
  public SqlType parameterType(int index) {
    if (context.isStored()) {
      throw INVALID_DEFINITION.error("A definition that is stored cannot hold a bind parameter.");
    }
    return parameter(index).type();
  }

  @Override
  public FunctionTable tableFunction(
      QualifiedName name, List<Value> positional, Map<String, Value> named) {
    run.session.noteReadBeyondTables();
    Output output =
        context.instance().commands().tableFunction(name).call(positional, named, context);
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
    return run.session.variables().get(name);
  }

  @Override
  public Value parameter(int index) {
    return run.parameter(index);
  }

  @Override
  public void checkInterrupted() {
    run.checkInterrupted();
  }

  @Override
  public void countRowsRead(QualifiedName table, int rows) {
    run.rowsRead.merge(table, (long) rows, Long::sum);
  }

  @Override
  public Instant now() {
    run.session.noteReadBeyondTables();
    return run.now;
  }

  @Override
  public RandomGenerator random() {
    return run.session.random();
  }

  @Override
  public @Nullable String database() {
    String name = context.names().currentDatabase();
    return context.catalog().container(QualifiedName.of(name)).isPresent() ? name : null;
  }

  @Override
  public @Nullable String schema() {
    String database = database();
    String name = context.names().schemaOrNull();
    if (database == null || name == null) {
      return null;
    }
    boolean exists = context.catalog().container(QualifiedName.of(database, name)).isPresent();
    return exists || name.equals(SchemaName.INFORMATION_SCHEMA) ? name : null;
  }

  @Override
  public String user() {
    return run.session.user();
  }

  @Override
  public String role() {
    return run.session.role();
  }

  @Override
  public @Nullable String warehouse() {
    return run.session.warehouse();
  }

  @Override
  public long sessionId() {
    return run.session.id();
  }

  @Override
  public @Nullable String lastQueryId(int index) {
    return run.session.lastQueryId(index);
  }

  @Override
  public boolean streamHasData(String name) {
    return context.streams().hasData(Names.parse(name));
  }

  @Override
  public boolean cancelSession(long sessionId) {
    run.session.noteReadBeyondTables();
    return sessionId != run.session.id() && run.session.instance().running().cancel(sessionId);
  }

  @Override
  public long nextValue(String sequenceName) {
    run.session.noteReadBeyondTables();
    SchemaObject<?> found = context.names().require(ObjectKind.SEQUENCE, Names.parse(sequenceName));
    return ((SequenceDefinition) found.definition()).counter().draw();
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
