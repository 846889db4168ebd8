package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_SCHEMA;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StoredRoutine;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a statement names. A temporary object hides a shared one of its name, and
 * a query also looks for an unqualified name in PUBLIC, unless it is part of a definition.
 */
public final class Names {
  /** How a refresh names the table that it writes. */
  static final QualifiedName SELF = QualifiedName.of("SELF");

  private static final ImmutableSet<String> BUILT_IN_DATABASES =
      ImmutableSet.of("SNOWFLAKE", "SNOWFLAKE_SAMPLE_DATA");

  private final StatementAttempt run;
  private final String database;
  private final @Nullable String schema;
  private final boolean searchesPublic;

  /** Completes names by the given schema, or for null by the session's. */
  Names(StatementAttempt run, @Nullable SchemaName home) {
    this.run = run;
    this.database = home == null ? run.client().database() : home.database();
    this.schema = home == null ? run.client().schema() : home.schema();
    this.searchesPublic = home == null;
  }

  public String currentDatabase() {
    return database;
  }

  public SchemaName currentSchema() {
    if (schema == null) {
      throw UNKNOWN_SCHEMA.error("The session has no current schema. Run USE SCHEMA first.");
    }
    return new SchemaName(database, schema);
  }

  @Nullable String schemaOrNull() {
    return schema;
  }

  /** The name as the statement gives it, directly or through IDENTIFIER. */
  public QualifiedName written(ObjectName name) {
    if (name instanceof ObjectName.Written written) {
      return written.name();
    }
    return at(
        name,
        () ->
            parse(
                name instanceof ObjectName.InVariable variable
                    ? run.client().variables().get(variable.variable())
                    : run.parameter(((ObjectName.InParameter) name).index())));
  }

  /** The name that a text value spells. */
  public static QualifiedName parse(Value name) {
    if (!(name.cell() instanceof String text)) {
      throw TYPE_MISMATCH.error("A name must be given as text, not as %s.", name);
    }
    return parse(text);
  }

  static QualifiedName parse(String text) {
    try {
      return Parser.parseName(text);
    } catch (SqlError e) {
      throw INVALID_ARGUMENT.error("'%s' is not a name.", text).causedBy(e);
    }
  }

  /** The full name of a database, a schema or an object of the given kind, existing or not. */
  public QualifiedName complete(ObjectKind kind, ObjectName name) {
    return at(name, () -> complete(kind, written(name)));
  }

  public QualifiedName complete(ObjectKind kind, QualifiedName name) {
    int wanted = kind == ObjectKind.DATABASE ? 1 : kind == ObjectKind.SCHEMA ? 2 : 3;
    List<String> parts = name.parts();
    if (parts.size() > wanted) {
      throw SYNTAX_ERROR.error(
          "%s has too many parts for the name of a %s.", name, Kinds.noun(kind));
    }
    return switch (wanted - parts.size()) {
      case 0 -> name;
      case 1 ->
          wanted == 2
              ? QualifiedName.of(database, name.last())
              : QualifiedName.of(database, parts.get(0), name.last());
      default -> currentSchema().resolve(name.last());
    };
  }

  /** A database or schema that must exist. */
  public Container container(ObjectKind kind, ObjectName name) {
    return at(name, () -> catalog().requireContainer(complete(kind, name)));
  }

  /** The object of that name, if there is one. Fails if it is not of the kind. */
  public Optional<SchemaObject<?>> find(ObjectKind kind, ObjectName name) {
    return at(name, () -> lookUp(kind, complete(kind, name)).map(found -> checkKind(kind, found)));
  }

  /** An object that must exist, and be of the kind. */
  public SchemaObject<?> require(ObjectKind kind, ObjectName name) {
    return at(name, () -> require(kind, written(name)));
  }

  public SchemaObject<?> require(ObjectKind kind, QualifiedName name) {
    QualifiedName full = complete(kind, name);
    return checkKind(kind, lookUp(kind, full).orElseThrow(() -> missing(kind, full)));
  }

  /** An object that must exist, of a kind whose definitions are of the given class. */
  public <D extends Definition> SchemaObject<D> require(
      ObjectKind kind, Class<D> type, ObjectName name) {
    return require(kind, name).as(type).orElseThrow();
  }

  /** A stored table in any role. */
  public SchemaObject<TableDefinition> table(ObjectName name) {
    return require(ObjectKind.TABLE, TableDefinition.class, name);
  }

  /** Whatever a query could name in FROM: a table, a view or a stream. */
  public SchemaObject<?> relation(ObjectName name) {
    return at(name, () -> relation(written(name)));
  }

  public SchemaObject<?> relation(QualifiedName name) {
    QualifiedName full = complete(ObjectKind.TABLE, name);
    Optional<SchemaObject<?>> found = lookUp(ObjectKind.TABLE, full);
    if (found.isEmpty() && searchesPublic && name.parts().size() == 1) {
      found = lookUp(ObjectKind.TABLE, QualifiedName.of(database, SchemaName.PUBLIC, name.last()));
    }
    return found.orElseThrow(() -> missing(ObjectKind.TABLE, full));
  }

  /** The procedures or functions of a name, temporary ones first. There may be none. */
  public List<SchemaObject<StoredRoutine>> routines(ObjectKind kind, QualifiedName name) {
    boolean bare = name.parts().size() == 1;
    List<SchemaObject<StoredRoutine>> found = new ArrayList<>();
    if (!bare || schema != null) {
      addRoutines(kind, complete(kind, name), found);
    }
    if (found.isEmpty() && bare && searchesPublic) {
      addRoutines(kind, QualifiedName.of(database, SchemaName.PUBLIC, name.last()), found);
    }
    return found;
  }

  private void addRoutines(
      ObjectKind kind, QualifiedName full, List<SchemaObject<StoredRoutine>> found) {
    for (long owner : new long[] {run.client().id(), SchemaObject.SHARED}) {
      catalog().find(kind, full, owner).map(RoutineOverloads::of).ifPresent(found::addAll);
    }
  }

  /** Every object that the session can see, in order of creation. */
  public List<SchemaObject<?>> visible() {
    long session = run.client().id();
    return catalog().objects().stream().filter(object -> object.isVisibleTo(session)).toList();
  }

  /** The object, of any kind in this kind's family, that a full name means to the session. */
  public Optional<SchemaObject<?>> lookUp(ObjectKind kind, QualifiedName full) {
    Optional<SchemaObject<?>> temporary = catalog().find(kind, full, run.client().id());
    return temporary.isPresent() ? temporary : catalog().find(kind, full, SchemaObject.SHARED);
  }

  private static SchemaObject<?> checkKind(ObjectKind kind, SchemaObject<?> object) {
    if (!object.definition().isA(kind)) {
      throw WRONG_OBJECT_TYPE.error(
          "%s is a %s, not a %s.", object.name(), Kinds.noun(object.kind()), Kinds.noun(kind));
    }
    return object;
  }

  private SqlError missing(ObjectKind kind, QualifiedName full) {
    if (SchemaName.of(full).schema().equals(SchemaName.INFORMATION_SCHEMA)) {
      return ACCESS_DENIED.error("INFORMATION_SCHEMA is read-only, and holds only its own views.");
    }
    QualifiedName database = QualifiedName.of(SchemaName.of(full).database());
    if (BUILT_IN_DATABASES.contains(database.last()) && catalog().container(database).isEmpty()) {
      return NOT_SUPPORTED.error("Snowflake's own database %s is not supported.", database);
    }
    Container home = catalog().requireContainer(SchemaName.of(full).qualified());
    List<String> neighbours = new ArrayList<>();
    for (SchemaObject<?> object : visible()) {
      if (Kinds.family(object.kind()) != Kinds.family(kind)) {
        continue;
      }
      if (object.name().last().equals(full.last())) {
        return UNKNOWN_OBJECT.error(
            "%s Did you mean %s?", Kinds.missing(kind, full, List.of()).detail(), object.name());
      }
      if (home.covers(object.name())) {
        neighbours.add(object.name().last());
      }
    }
    return Kinds.missing(kind, full, neighbours);
  }

  private Catalog catalog() {
    return run.catalog();
  }

  /** Runs an action whose errors belong to the place of a name. */
  public static <T> T at(ObjectName name, Supplier<T> action) {
    try {
      return action.get();
    } catch (SqlError e) {
      throw e.at(name.position());
    }
  }
}
