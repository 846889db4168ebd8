package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.Retention;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.SessionControl;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** CREATE DATABASE and CREATE SCHEMA. */
final class Containers {
  private Containers() {}

  /** What a new container starts with: itself and its schemas, and the objects in them. */
  record Contents(List<Container> containers, List<SchemaObject<?>> objects) {}

  static Output createDatabase(Ddl.CreateDatabase create, StatementContext context) {
    Creation head =
        Creation.of(
            ObjectKind.DATABASE,
            create.mode(),
            create.persistence(),
            create.name(),
            create.options());
    Container database = describe(head, create.options(), context);
    QualifiedName schema = QualifiedName.of(database.database(), SchemaName.PUBLIC);
    Container publicSchema =
        new Container(schema, database.persistence(), context.now(), Retention.INHERITED, null);
    return create(
        head, database, context, () -> new Contents(List.of(database, publicSchema), List.of()));
  }

  static Output createSchema(Ddl.CreateSchema create, StatementContext context) {
    Creation head =
        Creation.of(
            ObjectKind.SCHEMA,
            create.mode(),
            create.persistence(),
            create.name(),
            create.options());
    Container schema = describe(head, create.options(), context);
    return create(head, schema, context, () -> new Contents(List.of(schema), List.of()));
  }

  /** The container that a statement asks for. A schema of a transient database is transient. */
  static Container describe(Creation head, Options options, StatementContext context) {
    options.allowOnly(Properties.OF_CONTAINER, "CREATE " + head.kind().sql());
    if (head.persistence() == Persistence.TEMPORARY) {
      throw NOT_SUPPORTED.error("A temporary %s is not supported.", Kinds.noun(head.kind()));
    }
    QualifiedName name = context.names().complete(head.kind(), head.name());
    Persistence persistence = head.persistence();
    if (head.kind() == ObjectKind.SCHEMA) {
      checkNotReserved(name, head.name());
      QualifiedName database = QualifiedName.of(name.parts().get(0));
      Container parent = Names.at(head.name(), () -> context.catalog().requireContainer(database));
      persistence =
          parent.persistence() == Persistence.TRANSIENT ? parent.persistence() : persistence;
    }
    Retention retention =
        Properties.retention(Retention.INHERITED, options, List.of(), persistence);
    return new Container(name, persistence, context.now(), retention, head.comment());
  }

  static void checkNotReserved(QualifiedName schema, ObjectName written) {
    if (schema.last().equals(SchemaName.INFORMATION_SCHEMA)) {
      throw ACCESS_DENIED.error("INFORMATION_SCHEMA is read-only.").at(written.position());
    }
  }

  /**
   * Creates or replaces a container, and makes it the session's current one.
   *
   * @param contents asked as part of a catalog edit, so perhaps more than once
   */
  static Output create(
      Creation head, Container container, StatementContext context, Supplier<Contents> contents) {
    CatalogEditor editor = context.editor();
    Optional<Container> old = context.catalog().container(container.name());
    if (old.isPresent() && head.mode() == CreateMode.IF_NOT_EXISTS) {
      return editor.status(head, Optional.empty());
    }
    if (old.isPresent() && head.mode() == CreateMode.OR_REPLACE) {
      context.catalog().objectsIn(old.get()).forEach(editor::awaitWriters);
    }
    editor.edit(
        catalog ->
            Names.at(
                head.name(),
                () -> put(catalog, head.mode(), container, contents, editor.nextCommit())));
    SessionControl session = context.control();
    if (container.kind() == ObjectKind.SCHEMA) {
      editor.onCommit(() -> session.moveTo(container.database(), container.name().last()));
    } else {
      QualifiedName schema = QualifiedName.of(container.database(), SchemaName.PUBLIC);
      String current = context.catalog().container(schema).isPresent() ? SchemaName.PUBLIC : null;
      editor.onCommit(() -> session.moveTo(container.database(), current));
    }
    return editor.status(head, Optional.of(container));
  }

  private static Catalog put(
      Catalog catalog,
      CreateMode mode,
      Container container,
      Supplier<Contents> contents,
      long commit) {
    Optional<Container> old = catalog.container(container.name());
    if (old.isPresent() && mode == CreateMode.IF_NOT_EXISTS) {
      return catalog;
    }
    if (old.isPresent() && mode == CreateMode.OR_ALTER) {
      return catalog.update(
          container.name(),
          same -> same.withRetention(container.retention()).withComment(container.comment()));
    }
    boolean replace = old.isPresent() && mode == CreateMode.OR_REPLACE;
    Contents created = contents.get();
    return (replace ? catalog.drop(old.get(), container.created(), commit) : catalog)
        .addAll(created.containers(), created.objects());
  }
}
