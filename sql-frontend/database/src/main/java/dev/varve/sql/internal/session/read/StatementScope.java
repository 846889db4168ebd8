package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.sql.internal.binder.scope.CatalogReader;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.client.Settings;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import dev.varve.sql.internal.syntax.ObjectName;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The context in which a part of a statement reads: the schema in which its names resolve, the
 * refresh that it belongs to, and whether it is only being planned.
 */
public final class StatementScope {
  private final StatementAttempt run;
  private final ComputedTables computedTables;
  private final @Nullable SchemaName home;
  private final @Nullable Self self;
  private final boolean rehearsal;
  private final Names names;
  private final QueryScope queries;

  /** The table that is being refreshed, and what it reads of its sources. */
  record Self(long id, RefreshWindow window) {}

  /** The scope of a client's own text. */
  public StatementScope(StatementAttempt run, ComputedTables computedTables) {
    this(run, computedTables, null, null, false);
  }

  private StatementScope(
      StatementAttempt run,
      ComputedTables computedTables,
      @Nullable SchemaName home,
      @Nullable Self self,
      boolean rehearsal) {
    this.run = run;
    this.computedTables = computedTables;
    this.home = home;
    this.self = self;
    this.rehearsal = rehearsal;
    this.names = new Names(run, home);
    this.queries = new QueryScope(this);
  }

  public StatementScope in(SchemaName schema) {
    return new StatementScope(run, computedTables, schema, self, rehearsal);
  }

  public StatementScope refreshing(SchemaObject<TableDefinition> table, RefreshWindow window) {
    return new StatementScope(
        run, computedTables, table.schema(), new Self(table.id(), window), rehearsal);
  }

  public StatementScope rehearsal() {
    return new StatementScope(run, computedTables, home, self, true);
  }

  public boolean isRehearsal() {
    return rehearsal;
  }

  public StatementAttempt run() {
    return run;
  }

  public Names names() {
    return names;
  }

  public CatalogReader namespace() {
    return queries;
  }

  public Environment environment() {
    return queries;
  }

  public TimeTravel past() {
    return new TimeTravel(this);
  }

  public Streams streams() {
    return new Streams(this);
  }

  public Settings settings() {
    return run.client().settings();
  }

  public Catalog catalog() {
    return run.catalog();
  }

  /** A table of {@link #catalog} by its id. */
  public SchemaObject<TableDefinition> table(long id) {
    return catalog()
        .object(id, TableDefinition.class)
        .orElseThrow(() -> UNKNOWN_OBJECT.error("The table was dropped or replaced meanwhile."));
  }

  /** Whether a name is the SELF of a running refresh. */
  public boolean isSelf(ObjectName name) {
    return self != null && names.written(name).equals(Names.SELF);
  }

  /** The table that a name means as the target of a write. Fails if it may not be written. */
  public SchemaObject<TableDefinition> target(ObjectName name) {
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

  /** The name by which a query in this scope reads a table. */
  public QualifiedName relationName(SchemaObject<TableDefinition> table) {
    return self != null && self.id() == table.id() ? Names.SELF : table.name();
  }

  /** The tables and views beneath a view. Fails if its changes cannot be derived from theirs. */
  public Set<Relation> beneath(SchemaObject<?> view) {
    return Planner.beneath(Relations.view(view, catalog()), rehearsal().namespace());
  }

  /** Whether this is the scope of a stored definition rather than of a client's own text. */
  boolean isStored() {
    return home != null;
  }

  @Nullable Self self() {
    return self;
  }

  ComputedTables computedTables() {
    return computedTables;
  }
}
