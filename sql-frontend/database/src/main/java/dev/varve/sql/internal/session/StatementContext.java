package dev.varve.sql.internal.session;

import dev.varve.engine.internal.store.TablePast;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Counters;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.RefreshWindow;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.session.read.Streams;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.shared.OpenTransaction;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/**
 * All that a command sees and changes while it runs: one commit of the catalog and the tables, with
 * its transaction's own work on top. What it changes takes effect when that transaction commits.
 */
public final class StatementContext {
  private final Session session;
  private final StatementScope scope;
  private final StatementAttempt run;

  StatementContext(Session session, StatementScope scope) {
    this.session = session;
    this.scope = scope;
    this.run = scope.run();
  }

  /** A context that resolves unqualified names in the given schema, as a stored definition does. */
  public StatementContext in(SchemaName schema) {
    return new StatementContext(session, scope.in(schema));
  }

  /**
   * A context for refreshing the table. Names resolve in its schema, SELF names the table and may
   * be written, and other tables are read within the window.
   */
  public StatementContext refreshing(SchemaObject<TableDefinition> table, RefreshWindow window) {
    return new StatementContext(session, scope.refreshing(table, window));
  }

  /** A context for planning only: it takes no lock, and consumes no stream. */
  public StatementContext rehearsal() {
    return new StatementContext(session, scope.rehearsal());
  }

  public boolean isRehearsal() {
    return scope.isRehearsal();
  }

  /** Runs another statement as a part of this one. */
  public Output execute(Statement statement) {
    return session.commands().entry(statement).run(statement, this);
  }

  /** The fields that a statement would give. It is planned, so mistakes in it are found. */
  public List<Field> describe(Statement statement) {
    return session.commands().entry(statement).describe(statement, rehearsal());
  }

  public List<String> explain(Statement statement) {
    return session.commands().entry(statement).explain(statement, rehearsal());
  }

  public Plan plan(SqlNode query) {
    return Planner.plan(query, namespace());
  }

  /** Plans and runs a query. */
  public Output query(SqlNode query) {
    Plan plan = plan(query);
    return Output.of(plan.fields(), plan.run(environment()));
  }

  /** The columns that a query would find in a table, a view or a stream today. */
  public List<Field> fieldsOf(ObjectName relation) {
    return rehearsal().plan(SelectBuilder.allFrom(TableReference.of(relation))).fields();
  }

  /** Evaluates an expression that reads no column. */
  public Value evaluate(SqlNode expression) {
    return Planner.evaluate(expression, namespace());
  }

  public CatalogReader namespace() {
    return scope.namespace();
  }

  public Environment environment() {
    return scope.environment();
  }

  /** Finds a table by name, checks that it may be written, and locks it. */
  public TableWriter writer(ObjectName name) {
    return Names.at(name, () -> writer(scope.target(name)));
  }

  /** Like {@link #writer(ObjectName)}, for inserts only. A plain table is not locked. */
  public TableWriter inserter(ObjectName name) {
    return TableWriter.forInserts(scope, name);
  }

  /** Locks a table for writing, even one that users may not write, such as a dynamic table. */
  public TableWriter writer(SchemaObject<TableDefinition> table) {
    return TableWriter.locked(scope, table);
  }

  /** Whether a name is the SELF of a running refresh. */
  public boolean isSelf(ObjectName name) {
    return scope.isSelf(name);
  }

  public Names names() {
    return scope.names();
  }

  /** The catalog, with this transaction's edits so far. */
  public Catalog catalog() {
    return run.catalog();
  }

  /** A table of {@link #catalog} by its id. */
  public SchemaObject<TableDefinition> table(long id) {
    return scope.table(id);
  }

  /** False for an object that this transaction has created, and that has no past yet. */
  public boolean isCommitted(SchemaObject<?> object) {
    return run.isCommitted(object);
  }

  /** For the checks and defaults of tables, which commands share with the writers. */
  public StatementScope scope() {
    return scope;
  }

  public CatalogEditor editor() {
    return new CatalogEditor(scope);
  }

  public TimeTravel past() {
    return scope.past();
  }

  public Streams streams() {
    return scope.streams();
  }

  /** The open transactions of every session, oldest first. */
  public List<OpenTransaction> openTransactions() {
    return run.shared().transactions().all();
  }

  /** The stored result of an earlier statement. */
  public Output resultOf(String queryId) {
    return run.shared().logOf(queryId).result(queryId);
  }

  /** For reading states and creating storage. Locks are taken through {@link #writer} only. */
  public Transaction transaction() {
    return run.rows();
  }

  /** The commit as of which the statement reads every table. */
  public long readCommit() {
    return run.readCommit();
  }

  /** The statement's time, which does not move while it runs. */
  public Instant now() {
    return run.now();
  }

  /** The kind of the outermost statement. */
  public StatementKind kind() {
    return run.request().kind();
  }

  public String queryId() {
    return run.request().queryId();
  }

  public SessionContext session() {
    return session;
  }

  /** For the statements that change the session or end its transaction. */
  public SessionControl control() {
    return session;
  }

  public Commands commands() {
    return session.commands();
  }

  public Counters counters() {
    return run.shared().counters();
  }

  /** A table's log, up to the commit that the statement reads. */
  public TablePast log(TableDefinition table) {
    return run.rows().past(table.storage());
  }

  /** The state from which this statement clones, for clones whose logs start at a commit. */
  public Cloning cloning(Map<Long, Long> newIds, long commit) {
    return new Cloning(newIds, commit, now(), run.root(), counters());
  }

  public Settings settings() {
    return session.settings();
  }

  /** How many rows the statement's scans and index probes have taken from tables so far. */
  public long rowsRead() {
    return run.rowsRead();
  }

  /** Adds a warning to the statement's result. */
  public void warn(String sentence) {
    run.warn(sentence);
  }
}
