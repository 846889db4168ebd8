package dev.varve.sql.internal.session.write;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryState;
import dev.varve.engine.internal.store.PlainState;
import dev.varve.engine.internal.store.Table;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.Validity;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.catalog.stage.LoadingState;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.type.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates, changes and drops objects as a part of one statement. */
public final class CatalogEditor {
  private final StatementScope scope;

  public CatalogEditor(StatementScope scope) {
    this.scope = scope;
  }

  /** What a CREATE statement says about the object, apart from its definition. */
  public record Creation(
      ObjectKind kind,
      CreateMode mode,
      Persistence persistence,
      ObjectName name,
      @Nullable String comment) {

    /** With the comment that the options give. */
    public static Creation of(
        ObjectKind kind,
        CreateMode mode,
        Persistence persistence,
        ObjectName name,
        Options options) {
      String comment = options.find("COMMENT").map(Option::text).orElse(null);
      return new Creation(kind, mode, persistence, name, comment);
    }

    /** The same head with OR REPLACE. */
    public Creation replacing() {
      return new Creation(kind, CreateMode.OR_REPLACE, persistence, name, comment);
    }
  }

  /**
   * Creates an object, or replaces one. A command that supports OR ALTER deals with an existing
   * object itself.
   *
   * @param definition asked only if there is something to create, while the old object still exists
   * @return empty if IF NOT EXISTS found the name taken
   */
  public <D extends Definition> Optional<SchemaObject<D>> create(
      Creation head, Supplier<D> definition) {
    if (!prepare(head)) {
      return Optional.empty();
    }
    QualifiedName name = scope.names().complete(head.kind(), head.name());
    SchemaObject<D> object =
        new SchemaObject<>(
            newId(),
            name,
            persistence(head.persistence(), name),
            owner(head),
            scope.run().now(),
            scope.run().readCommit() + 1,
            head.comment(),
            definition.get());
    edit(catalog -> put(catalog, head, object));
    return Optional.of(object);
  }

  /** Checks a creation and takes its locks, ahead of costly work. False if there is none to do. */
  public boolean prepare(Creation head) {
    Optional<SchemaObject<?>> old = existing(head);
    if (old.isPresent() && !replaces(head, old.get())) {
      return false;
    }
    old.ifPresent(this::awaitWriters);
    return true;
  }

  /** What holds the name that a creation asks for. A temporary and a shared object never clash. */
  public Optional<SchemaObject<?>> existing(Creation head) {
    QualifiedName name = scope.names().complete(head.kind(), head.name());
    Names.at(head.name(), () -> writableSchema(name));
    return scope.catalog().find(head.kind(), name, owner(head));
  }

  /** How long a new object of this full name lasts: nothing in a transient schema is permanent. */
  public Persistence persistence(Persistence written, QualifiedName name) {
    return written == Persistence.PERMANENT ? writableSchema(name).persistence() : written;
  }

  private long owner(Creation head) {
    return head.persistence() == Persistence.TEMPORARY
        ? scope.run().client().id()
        : SchemaObject.SHARED;
  }

  /** The status message of a CREATE, given the result of {@link #create}. */
  public Output status(Creation head, Optional<?> created) {
    String name = scope.names().written(head.name()).last();
    return Output.status(
        created.isPresent()
            ? Kinds.title(head.kind()) + " " + name + " successfully created."
            : name + " already exists, statement succeeded.");
  }

  private Catalog put(Catalog catalog, Creation head, SchemaObject<?> object) {
    Optional<SchemaObject<?>> old = catalog.find(head.kind(), object.name(), object.session());
    if (old.isEmpty()) {
      return catalog.add(object);
    }
    return replaces(head, old.get())
        ? catalog.drop(old.get(), object.created(), nextCommit()).add(object)
        : catalog;
  }

  /** Whether a creation takes the place of an object, rather than leaving it or failing. */
  private static boolean replaces(Creation head, SchemaObject<?> old) {
    // A table, a dynamic table and a snapshot may replace each other.
    boolean alike =
        old.definition().isA(Kinds.storesRows(head.kind()) ? ObjectKind.TABLE : head.kind());
    SqlError error;
    if (!alike) {
      error =
          ALREADY_EXISTS.error(
              "%s already exists as a %s. Drop it first.", old.name(), Kinds.noun(old.kind()));
    } else if (head.mode() == CreateMode.CREATE) {
      error = Kinds.taken(old.kind(), old.name());
    } else if (head.mode() == CreateMode.OR_ALTER) {
      error = NOT_SUPPORTED.error("CREATE OR ALTER of the existing %s is not supported.", old);
    } else {
      return head.mode() == CreateMode.OR_REPLACE;
    }
    throw error.at(head.name().position());
  }

  /** The schema of a full name, if objects can be put there. */
  public Container writableSchema(QualifiedName name) {
    SchemaName schema = SchemaName.of(name);
    if (schema.schema().equals(SchemaName.INFORMATION_SCHEMA)) {
      throw ACCESS_DENIED.error("INFORMATION_SCHEMA is read-only.");
    }
    return scope.catalog().requireContainer(schema.qualified());
  }

  /** A new, empty plain table with the given columns, to be {@linkplain #create created}. */
  public TableDefinition plainTable(List<Field> fields) {
    return TableDefinition.of(
        scope.run().rows().create(PlainState.empty(fields.size())), fields, newId());
  }

  /**
   * A new, empty history table with the given columns, to be {@linkplain #create created}.
   *
   * @param period the period's name, which is not used if the shape has none
   */
  public TableDefinition historyTable(List<Field> fields, HistoryShape shape, String period) {
    Table storage = scope.run().rows().create(HistoryState.empty(fields.size(), shape));
    HistoryShape.PeriodFields bounds = shape.period();
    TableConstraint key = new TableConstraint.Key("PRIMARY_KEY", shape.keyFields(), true, false);
    return TableDefinition.of(storage, fields, newId())
        .withConstraints(List.of(key))
        .withValidity(
            bounds == null
                ? null
                : new Validity(
                    period, shape.keyFields(), bounds.from(), bounds.to(), bounds.openEnd()));
  }

  /** Changes an object's definition, by a function that meets the rules of {@link #edit}. */
  public <D extends Definition> void alter(long id, Class<D> type, UnaryOperator<D> change) {
    edit(catalog -> catalog.update(id, type, change));
  }

  /** Like {@link #alter}, and the table remembers its former columns for a clone of its past. */
  public void alterTable(long id, UnaryOperator<TableDefinition> change) {
    if (scope.catalog().object(id).filter(scope.run()::isCommitted).isEmpty()) {
      alter(id, TableDefinition.class, change);
      return;
    }
    alter(
        id,
        TableDefinition.class,
        old -> {
          long oldest = scope.run().root().past(old.storage()).oldestCommit();
          return change.apply(old).succeeding(old, nextCommit(), oldest);
        });
  }

  /** The number of the next commit. When an edit is applied at its commit, it is that one's. */
  public long nextCommit() {
    return scope.run().shared().latestCommit() + 1;
  }

  public void drop(SchemaObject<?> object) {
    awaitWriters(object);
    Instant now = scope.run().now();
    edit(
        catalog ->
            catalog
                .object(object.id())
                .map(old -> catalog.drop(stillNamed(old, object.name()), now, nextCommit()))
                .orElse(catalog));
  }

  /** RENAME and SWAP take no lock, so one may commit between a statement's start and its end. */
  private static SchemaObject<?> stillNamed(SchemaObject<?> object, QualifiedName name) {
    if (!object.name().equals(name)) {
      throw INVALID_STATE.error("%s was renamed to %s meanwhile. Try again.", name, object.name());
    }
    return object;
  }

  /**
   * Switches change tracking on from this statement's commit, unless it is on. For a view that
   * covers the tables beneath, and fails if its changes cannot be derived from theirs.
   *
   * @return the ids of the stored tables concerned
   */
  public List<Long> track(SchemaObject<?> object) {
    if (object.definition() instanceof TableDefinition) {
      long since = scope.run().readCommit() + 1;
      alterTable(
          object.id(), table -> table.withTrackedSince(Math.min(since, table.trackedSince())));
      return List.of(object.id());
    }
    if (object.kind() != ObjectKind.VIEW || object.definition().isA(ObjectKind.MATERIALIZED_VIEW)) {
      throw WRONG_OBJECT_TYPE.error("Changes of %s cannot be tracked.", object);
    }
    List<Long> tables = new ArrayList<>();

    for (Relation relation : scope.beneath(object)) {
      SchemaObject<?> source = scope.names().relation(relation.name());
      if (relation instanceof Relation.View) {
        if (source.definition().isA(ObjectKind.MATERIALIZED_VIEW)) {
          throw WRONG_OBJECT_TYPE.error("Changes of %s cannot be tracked.", source);
        }
        alter(source.id(), ViewDefinition.class, view -> view.withTracked(true));
      } else {
        tables.addAll(track(source));
      }
    }
    alter(object.id(), ViewDefinition.class, view -> view.withTracked(true));
    return tables;
  }

  /**
   * Changes the catalog in any way. The function is applied now, and again at the commit to what
   * others have left by then. So it must be quick, and must read the catalog that it is given.
   */
  public void edit(UnaryOperator<Catalog> change) {
    scope.run().edit(change);
  }

  /** Has a quick action that cannot fail run if, and when, the statement's work is committed. */
  public void onCommit(Runnable action) {
    scope.run().rows().onCommit(commit -> action.run());
  }

  /** Changes the loading state, by a function that meets the rules of {@link #edit}. */
  public void editLoading(UnaryOperator<LoadingState> change) {
    edit(catalog -> catalog.withLoading(change.apply(catalog.loading())));
  }

  /** Changes the committed catalog at once. No failure or rollback undoes it. */
  public void amend(UnaryOperator<Catalog> change) {
    scope.run().shared().store().amend(change);
  }

  /** Changes the loading state as {@link #amend} does. */
  public void amendLoading(UnaryOperator<LoadingState> change) {
    amend(catalog -> catalog.withLoading(change.apply(catalog.loading())));
  }

  /** The loading state as it is committed now, which may be later than the statement's. */
  public LoadingState latestLoading() {
    return scope.run().shared().catalog().loading();
  }

  public long newId() {
    return scope.run().shared().newObjectId();
  }

  /**
   * Waits for a transaction that is updating a table or consuming a stream, so that its work is not
   * lost.
   */
  public void awaitWriters(SchemaObject<?> object) {
    object.as(TableDefinition.class).ifPresent(table -> TableWriter.locked(scope, table));
    object.as(StreamDefinition.class).ifPresent(scope.streams()::lock);
  }
}
