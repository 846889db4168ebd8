package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.namespace.Namespace;
import dev.varve.sql.internal.plan.Plan;
import dev.varve.sql.internal.plan.Planner;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import java.time.Instant;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * All that a command sees and changes while it runs: one commit of the catalog and the tables, with
 * its transaction's own work on top. What it changes takes effect when that transaction commits.
 */
public final class StatementContext {
  private final Run run;
  private final @Nullable SchemaName home;
  private final @Nullable Self self;
  private final boolean rehearsal;
  private final Names names;
  private final QueryScope scope;

  /** The table that is being refreshed, and what it reads of its sources. */
  record Self(long id, RefreshWindow window) {}

  private StatementContext(
      Run run, @Nullable SchemaName home, @Nullable Self self, boolean rehearsal) {
    this.run = run;
    this.home = home;
    this.self = self;
    this.rehearsal = rehearsal;
    this.names = new Names(run, home);
    this.scope = new QueryScope(this);
  }

  static StatementContext of(Run run) {
    return new StatementContext(run, null, null, false);
  }

  /** This statement, with names completed as in a definition that is stored in the schema. */
  public StatementContext in(SchemaName schema) {
    return new StatementContext(run, schema, self, rehearsal);
  }

  /**
   * This statement as a refresh of the table. Names are completed by its schema, SELF names it and
   * may be written, and the window bounds what is read of other tables.
   */
  public StatementContext refreshing(SchemaObject<TableDefinition> table, RefreshWindow window) {
    return new StatementContext(run, table.schema(), new Self(table.id(), window), rehearsal);
  }

  /** This statement for planning only: it takes no lock, and consumes no stream. */
  public StatementContext rehearsal() {
    return new StatementContext(run, home, self, true);
  }

  public boolean isRehearsal() {
    return rehearsal;
  }

  /** Runs another statement as a part of this one. */
  public Output execute(Statement statement) {
    return instance().commands().entry(statement).run(statement, this);
  }

  /** The fields that a statement would give. It is planned, so mistakes in it are found. */
  public List<Field> describe(Statement statement) {
    return instance().commands().entry(statement).describe(statement, rehearsal());
  }

  public List<String> explain(Statement statement) {
    return instance().commands().entry(statement).explain(statement, rehearsal());
  }

  public Plan plan(SqlNode query) {
    return Planner.plan(query, scope);
  }

  /** Plans and runs a query. */
  public Output query(SqlNode query) {
    Plan plan = plan(query);
    return Output.of(plan.fields(), plan.run(scope));
  }

  /** The columns that a query would find in a table, a view or a stream today. */
  public List<Field> fieldsOf(ObjectName relation) {
    return rehearsal().plan(SelectBuilder.allFrom(TableReference.of(relation))).fields();
  }

  /** Works out an expression that names no column. */
  public Value evaluate(SqlNode expression) {
    return Planner.evaluate(expression, scope);
  }

  public Namespace namespace() {
    return scope;
  }

  public Environment environment() {
    return scope;
  }

  /** A table that the statement names and wants to write, locked. */
  public TableWriter writer(ObjectName name) {
    return Names.at(name, () -> writer(target(name)));
  }

  /** Like {@link #writer(ObjectName)}, but good for inserts only, and locked only if those need. */
  public TableWriter inserter(ObjectName name) {
    SchemaObject<TableDefinition> table = Names.at(name, () -> target(name));
    return transaction().insertNeedsLock(table.definition().storage())
        ? writer(name)
        : TableWriter.unlocked(this, table);
  }

  /** A table, locked, for the command that maintains it: its role is not asked for leave. */
  public TableWriter writer(SchemaObject<TableDefinition> table) {
    if (!rehearsal) {
      run.lock(table, (rows, wait) -> rows.lock(table.definition().storage(), wait));
    }
    return new TableWriter(this, table.id());
  }

  /** Whether a name is the SELF of a running refresh. */
  public boolean isSelf(ObjectName name) {
    return self != null && names.written(name).equals(Names.SELF);
  }

  private SchemaObject<TableDefinition> target(ObjectName name) {
    if (self != null) {
      if (!isSelf(name)) {
        throw INVALID_DEFINITION.error("A refresh may write to SELF only.");
      }
      return table(self.id());
    }
    SchemaObject<TableDefinition> table = names.table(name);
    table.definition().role().checkWritable(table.name());
    return table;
  }

  public Names names() {
    return names;
  }

  /** The catalog, with this transaction's edits so far. */
  public Catalog catalog() {
    return run.work.catalog();
  }

  /** A table of {@link #catalog} by its id. */
  public SchemaObject<TableDefinition> table(long id) {
    return catalog()
        .object(id, TableDefinition.class)
        .orElseThrow(() -> UNKNOWN_OBJECT.error("The table was dropped or replaced meanwhile."));
  }

  /** False for an object that this transaction has created, and that has no past yet. */
  public boolean isCommitted(SchemaObject<?> object) {
    return run.work.committed().object(object.id()).isPresent();
  }

  public CatalogEditor editor() {
    return new CatalogEditor(this);
  }

  public Past past() {
    return new Past(this);
  }

  public Streams streams() {
    return new Streams(this);
  }

  /** What an earlier statement gave. */
  public Output resultOf(String queryId) {
    return instance().logOf(queryId).result(queryId);
  }

  /** For reading states and creating storage. Locks are taken through {@link #writer} only. */
  public Transaction transaction() {
    return run.work.rows();
  }

  /** The commit as of which the statement reads every table. */
  public long readCommit() {
    return run.readCommit();
  }

  /** The statement's time, which does not move while it runs. */
  public Instant now() {
    return run.now;
  }

  /** The kind of the outermost statement. */
  public StatementKind kind() {
    return run.request.kind();
  }

  public String queryId() {
    return run.request.queryId();
  }

  public Session session() {
    return run.session;
  }

  public Instance instance() {
    return run.session.instance();
  }

  public Settings settings() {
    return run.session.settings();
  }

  /** How many rows the statement's scans and index probes have taken from tables so far. */
  public long rowsRead() {
    return run.rowsRead.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Tells the client something that is no reason to fail. */
  public void warn(String sentence) {
    run.warnings.add(sentence);
  }

  /** Whether this is the context of a stored definition rather than of a client's own text. */
  boolean isStored() {
    return home != null;
  }

  Run run() {
    return run;
  }

  @Nullable Self self() {
    return self;
  }
}
